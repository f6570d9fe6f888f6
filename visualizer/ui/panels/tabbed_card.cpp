#include "ui/panels/tabbed_card.h"

#include <utility>

#include "ui/panels/call_stack.h"
#include "ui/panels/fields.h"
#include "ui/panels/frame_line.h"

namespace loopscope {
namespace {

constexpr std::string_view tabbed_card_help =
    "The lit line is the one that took this step, in the very source that is running. The "
    "reactor's lines that only report steps are left out, unless Detail asks for them.\n\nThe tabs "
    "follow the step between the reactor and the program. Click one to stay on it, and again to "
    "follow. Click a function of the call stack, and the source stays in that function while you "
    "step. A link such as event.c:163 is its place in libevent.\n\nClick any event to see all its "
    "fields.";

constexpr float strip_height = 24;

std::optional<SourceLine> top_of_program(const Trace& trace) {
  const auto file = std::ranges::find_if(trace.files, &SourceFile::in_program);
  if (file == trace.files.end()) return std::nullopt;
  return SourceLine{static_cast<FileId>(file - trace.files.begin()), 0};
}

}  // namespace

TabbedCard::Lines TabbedCard::lines_at_step(const Scene& scene) {
  const Trace& trace = scene.trace();
  const Record& record = record_with_a_line(scene);
  Lines lines{.program = program_line(trace, record)};
  for (const PlaceId id : call_stack(trace, record)) {
    const Place& place = trace.place(id);
    if (place.file == FileId::none) continue;
    lines.in_program = place.in_program;
    if (!place.in_program) {
      lines.reactor = statement_of(place);
      lines.reactor_function = place.function;
    }
    if (place.function != watched) continue;
    const std::pair question(scene.replay.step(), id);
    if (std::exchange(asked_about_, question) != question)
      answer_ = current_line(trace, record, id);
    (place.in_program ? lines.program : lines.reactor) = answer_;
    lines.in_outer_frame = id != record.place;
    return lines;
  }
  if (!lines.program) lines.program = top_of_program(trace);
  if (scene.record().kind == Step::callback && lines.program && lines.program->line > 0)
    lines.in_program = true;
  return lines;
}

void TabbedCard::forget_run() {
  view_ = {};
  asked_about_ = {0, PlaceId::none};
}

void TabbedCard::open_tool(std::string_view title) {
  tool_ = title;
  side_in_front = side_covers_ = false;
}

void TabbedCard::open_fields() {
  close_tool();
  side_was_in_front_ =
      std::exchange(side_in_front, false) || (tab == Tab::fields && side_was_in_front_);
  if (tab != Tab::fields) before_fields_ = std::exchange(tab, Tab::fields);
}

void TabbedCard::close_fields() {
  if (tab != Tab::fields) return;
  tab = before_fields_;
  side_in_front = side_was_in_front_;
}

bool TabbedCard::shows_program(const Lines& lines) const {
  if (!lines.reactor || !lines.program) return !lines.reactor;
  return tab == Tab::program || (tab != Tab::reactor && lines.in_program);
}

std::optional<SourceLine> TabbedCard::line_on_show(const Scene& scene) {
  const Lines lines = lines_at_step(scene);
  return shows_program(lines) ? lines.program : lines.reactor;
}

void TabbedCard::draw_tabs(Scene& scene, Rect row, const Lines& lines, const SidePanel* side,
                           std::span<const Tool> tools) {
  Canvas& canvas = scene.canvas;
  help_button(canvas, row, "Source", tabbed_card_help);
  const bool covered = side != nullptr && side_in_front;
  if (side != nullptr && loopscope::tab(canvas, row, side->title, covered)) side_in_front = true;

  for (auto tool = tools.rbegin(); tool != tools.rend(); ++tool) {
    std::string label = std::string(tool->title) + ' ' + tool->subject;
    if (tool->subject.empty() || canvas.width(label, Face::small_bold) > row.width / 2)
      label = tool->title;
    Rect place = row.cut_right(canvas.width(label, Face::small_bold), 16);
    if (loopscope::tab(canvas, place, label, !covered && tool_ == tool->title))
      open_tool(tool->title);
  }

  if (scene.selected != EventId::none || tab == Tab::fields) {
    Rect corner = row.cut_right(canvas.width("Fields", Face::small_bold), 16);
    if (loopscope::tab(canvas, corner, "Fields", !covered && tool_.empty() && tab == Tab::fields))
      open_fields();
  }

  const bool on_source = !covered && tool_.empty() && tab != Tab::fields;
  const auto source_tab = [&](const std::optional<SourceLine>& line, Tab which) {
    if (!line) return;
    const bool chosen = on_source && shows_program(lines) == (which == Tab::program);
    std::string name = short_file_name(scene.trace().file(line->file));
    if (which == Tab::reactor && canvas.width(name, Face::small_bold) > row.width) name = "reactor";
    if (loopscope::tab(canvas, row, name, chosen)) {
      const bool would_follow = (which == Tab::program) == (lines.in_program || !lines.reactor);
      side_in_front = false;
      close_tool();
      watched.clear();
      tab = (on_source && tab == which) || (!on_source && would_follow) ? Tab::following : which;
    }
  };
  source_tab(lines.program, Tab::program);
  source_tab(lines.reactor, Tab::reactor);
}

void TabbedCard::draw_lines(Scene& scene, Rect box, const Lines& lines) {
  const bool program = shows_program(lines);
  const auto& other = program ? lines.reactor : lines.program;
  // Where room is short, it goes to the source.
  const bool has_strip = !view_.large && box.height > 260 && lines.reactor;
  Rect below = box.cut_bottom(has_strip ? strip_height + 4 + 40 : 20, 6).inset(padding - 2, 0);
  scene.canvas.line({box.x, box.bottom()}, box.bottom_right(), scene.theme().border);
  view_.shows_trace_lines = shows_trace_lines;
  const SourceLine line = (program ? lines.program : lines.reactor).value_or(SourceLine{});
  if (line.file == FileId::none && record_with_a_line(scene).place != PlaceId::none) {
    draw_stack_pile(scene, box);
  } else {
    view_.draw(scene, box, line, program == lines.in_program && !lines.in_outer_frame);
  }

  const auto upstream = program || view_.large
                            ? std::nullopt
                            : upstream_place(scene.trace().engine, Definition::Form::function,
                                             lines.reactor_function);
  const bool shows_other = other && other->line > 0;
  if (has_strip && (shows_other || upstream)) {
    Rect strip = below.cut_top(strip_height, 4);
    if (upstream) draw_upstream_link(scene, strip, *upstream);
    if (shows_other && view_.draw_strip(scene, strip, *other)) {
      tab = program ? Tab::reactor : Tab::program;
      watched.clear();
    }
  }
  scene.canvas.set_region("stack");
  if (scene.just_moved) whole_stack_ = false;
  if (const auto frame = draw_call_stack(scene, below, watched, whole_stack_)) {
    const std::string& function = scene.trace().place(*frame).function;
    watched = function == watched ? "" : function;
    tab = Tab::following;
  }
}

void TabbedCard::draw(Scene& scene, Rect box, const SidePanel* side, std::span<const Tool> tools) {
  Canvas& canvas = scene.canvas;
  const Lines lines = lines_at_step(scene);
  canvas.set_region("tabs");
  card(canvas, box);
  Rect inside = box.inset(2, 4);
  draw_tabs(scene, inside.cut_top(30).inset(padding - 2, 0), lines, side, tools);
  canvas.line(inside.top_left(), {inside.right(), inside.y}, scene.theme().border);
  inside.cut_top(1);

  side_covers_ = side != nullptr && side_in_front;
  if (side_covers_) return draw_side(scene, inside, lines, *side);
  for (const Tool& tool : tools) {
    if (tool.title == tool_) return tool.draw(scene, inside.inset(padding - 2, 0));
  }
  canvas.set_region(tab == Tab::fields ? "fields" : "source");
  if (tab == Tab::fields) return draw_fields(scene, inside.inset(padding - 2, 0));
  view_.runs_to_lines = !tools.empty();
  view_.large = false;
  draw_lines(scene, inside, lines);
}

// The running line stays in sight while the side panel covers the source.
void TabbedCard::draw_side(Scene& scene, Rect box, const Lines& lines, const SidePanel& side) {
  scene.canvas.set_region("source");
  const Rect strip = box.cut_bottom(strip_height + 2, 2).inset(padding - 2, 1);
  const auto& running = shows_program(lines) ? lines.program : lines.reactor;
  if (running && view_.draw_strip(scene, strip, *running)) side_in_front = false;
  scene.canvas.set_region("lesson");
  const ScrollArea hides_the_edges_of_its_card("side", box);
  side.draw(scene, box.inset(-3));
}

void TabbedCard::draw_source(Scene& scene, Rect box, bool large) {
  card(scene.canvas, box);
  view_.runs_to_lines = false;
  view_.large = large;
  draw_lines(scene, box.inset(2, 6), lines_at_step(scene));
}

}  // namespace loopscope
