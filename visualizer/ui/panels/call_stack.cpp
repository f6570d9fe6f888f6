#include "ui/panels/call_stack.h"

#include "ui/panels/panels.h"
#include "ui/panels/source.h"
#include "ui/scene/actors.h"

namespace loopscope {
namespace {

constexpr float stack_row_height = 20;

struct StackEntry {
  PlaceId id;
  bool after_gap = false;       // in the trace
  bool after_left_out = false;  // for want of room
  Rect link;
  Rect name;
};

std::string_view link_before(const StackEntry& entry, bool is_first) {
  if (!entry.after_gap && !entry.after_left_out) return is_first ? "" : "›";
  return is_first ? "… ›" : "› … ›";
}

// Returns the height that they take. The first row begins at `indent`.
float place_entries(const Scene& scene, std::vector<StackEntry>& entries, Rect box, float indent) {
  const float top = box.y;
  Rect row = box.cut_top(stack_row_height);
  row.cut_left(indent);
  for (StackEntry& entry : entries) {
    const float name =
        std::min(scene.canvas.width(scene.trace().place(entry.id).function, Face::mono_small),
                 box.width - 50);
    const std::string_view link = link_before(entry, &entry == entries.data());
    const float before = link.empty() ? 0 : scene.canvas.width(link, Face::small) + 11;
    if (before + name > row.width) row = box.cut_top(stack_row_height);
    entry.link = row.cut_left(before);
    entry.name = row.cut_left(name);
  }
  return box.y - top;
}

// The library's inner functions go first, then its outer ones, and then the program's.
bool leave_one_out(const Trace& trace, std::vector<StackEntry>& entries, std::string_view watched) {
  if (entries.size() <= 2) return false;
  const auto worth = [&](const StackEntry& entry) {
    const Place& frame = trace.place(entry.id);
    const std::ptrdiff_t depth = &entry - entries.data();
    return std::tuple(frame.function == watched, frame.in_program, depth < 3 ? 3 - depth : 0);
  };
  const auto least = std::ranges::min_element(entries.begin() + 1, entries.end() - 1, {}, worth);
  entries.erase(least)->after_left_out = true;
  return true;
}

}  // namespace

std::optional<PlaceId> draw_call_stack(Scene& scene, Rect box, std::string_view watched,
                                       bool& whole) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const Record& record = record_with_a_line(scene);
  ScrollArea area("stack", box);
  Rect first_row = Rect(area.rest).cut_top(stack_row_height);
  const std::string title =
      scene.state().threads.size() > 1 ? thread_name(record.thread) : "Call stack";
  const float indent = canvas.width(title, Face::small_bold) + 10;
  canvas.label(first_row.cut_left(indent), title, Face::small_bold, theme.muted);

  std::vector<StackEntry> entries;
  for (const PlaceId id : call_stack(scene.trace(), record))
    entries.push_back({id, scene.trace().place(id).after_gap});
  if (entries.empty()) {
    canvas.label(first_row, "outside the program's code", Face::small, theme.muted);
    return std::nullopt;
  }
  float height = place_entries(scene, entries, area.rest, indent);
  while (!whole && height > box.height + 1 && leave_one_out(scene.trace(), entries, watched))
    height = place_entries(scene, entries, area.rest, indent);
  area.rest.cut_top(height);

  std::optional<PlaceId> clicked;
  for (const StackEntry& entry : entries) {
    const Place& frame = scene.trace().place(entry.id);
    canvas.label(entry.link, link_before(entry, &entry == entries.data()), Face::small,
                 entry.after_left_out ? theme.primary : theme.muted, Align::centre);
    if (entry.after_left_out) {
      hint(canvas, entry.link, "Show every function");
      if (Canvas::clicked(entry.link)) whole = true;
    } else if (entry.after_gap) {
      hint(canvas, entry.link, "Any functions here were not recorded");
    }
    const Colour ink = &entry == &entries.back() ? theme.accent
                       : frame.in_program        ? theme.primary
                                                 : theme.text;
    const bool is_watched = frame.function == watched;
    if (is_watched) canvas.box(entry.name.inset(-3, 0), theme.primary_wash, theme.primary, 4);
    canvas.label(entry.name, frame.function, Face::mono_small, ink);
    if (frame.file == FileId::none) continue;
    hint(canvas, entry.name, is_watched ? "Follow the step again" : "Stay in this function");
    if (Canvas::clicked(entry.name)) clicked = entry.id;
  }
  if (scene.just_moved) area.reveal(entries.back().name);
  return clicked;
}

void draw_stack_pile(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::vector<PlaceId> frames = call_stack(scene.trace(), record_with_a_line(scene));
  ScrollArea area("pile", box);
  Rect& rest = area.rest;
  rest = rest.inset(padding, gap);
  rest.cut_top(
      canvas.paragraph(rest, "The source of this step is not known. These functions are running:",
                       Face::small, theme.muted),
      gap);
  for (const PlaceId& id : frames) {
    const Place& frame = scene.trace().place(id);
    const bool innermost = &id == &frames.back();
    if (&id != frames.data() || frame.after_gap) {
      const Rect between = rest.cut_top(frame.after_gap ? 24 : 16);
      const Point from{between.x + 20, between.y + 1};
      canvas.arrow(from, {from.x, between.bottom() - 1}, theme.faint);
      if (frame.after_gap)
        canvas.label(between.inset(34, 0), "any between were not recorded", Face::small,
                     theme.muted);
    }
    const Rect row = rest.cut_top(28);
    canvas.box(row, innermost ? theme.accent_wash : theme.well,
               innermost ? theme.accent : theme.border);
    canvas.label(row.inset(gap, 0), frame.function, Face::mono_small, theme.text);
    if (innermost && scene.just_moved) area.reveal(row);
  }
}

const PanelDescription stack_panel{
    .title = "Call stack",
    .draw =
        [](Scene& scene, Rect box) {
          card(scene.canvas, box);
          bool whole = true;
          draw_call_stack(scene, box.inset(padding), {}, whole);
        },
    .size_alone = Point{600, 110},
    .slide_width = 0,
};

}  // namespace loopscope
