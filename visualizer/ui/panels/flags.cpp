// Every event's ev_flags as bits, and one event's life as a history and a state diagram.
#include <cmath>

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/panels/state_diagram.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float flag_row_pitch = chip_height + 4;

struct FlagColumn {
  int bit;
  std::string_view name;
  std::string_view short_name;
};

constexpr auto flag_columns = std::to_array<FlagColumn>({
    {flag::init, "INIT", "INIT"},
    {flag::inserted, "INSERTED", "INS"},
    {flag::timeout, "TIMEOUT", "TIME"},
    {flag::active, "ACTIVE", "ACT"},
    {flag::active_later, "LATER", "LATE"},
    {flag::finalizing, "FINALIZING", "FIN"},
    {flag::internal, "INTERNAL", "INTERNAL"},
});

// An event's flag changes, up to and including the present step.
std::span<const FlagChange> flag_changes_so_far(const Scene& scene, EventId id) {
  const std::vector<FlagChange>& all = scene.replay.history().event(id).flags;
  return {all.begin(), std::ranges::upper_bound(all, scene.replay.step(), {}, &FlagChange::step)};
}

int bits_just_changed(const Scene& scene, EventId id) {
  const auto changes = flag_changes_so_far(scene, id);
  if (changes.empty() || changes.back().step != scene.replay.step()) return 0;
  return changes.back().flags ^ (changes.size() > 1 ? changes[changes.size() - 2].flags : 0);
}

// Where the columns of bits are, within a row.
class Table {
 public:
  Table(const Scene& scene, float row_width) {
    const int seen = scene.replay.history().flags_seen |
                     ~(flag::active_later | flag::finalizing | flag::internal);
    // In a narrow panel, INTERNAL has a column only while the talk is of such an event.
    const bool on_page =
        scene.memory != nullptr && scene.memory->names_on_page.contains("EVLIST_INTERNAL");
    const int of_subject = scene.event(scene.selected).ev_flags |
                           scene.event(scene.record().event()).ev_flags |
                           (on_page ? flag::internal : 0);
    if (!lay_out(scene, row_width, seen, &FlagColumn::name) &&
        !lay_out(scene, row_width, seen, &FlagColumn::short_name)) {
      lay_out(scene, row_width, seen & (~flag::internal | of_subject), &FlagColumn::short_name);
    }
  }

  // Cuts the cells from the right of the row, and leaves the room for the name.
  void for_each_cell(Rect& row, const auto& visit) const {
    for (auto cell = cells_.rbegin(); cell != cells_.rend(); ++cell) {
      visit(row.cut_right(cell->width), cell->bit, cell->title);
    }
  }

 private:
  // True if that leaves room for the names.
  bool lay_out(const Scene& scene, float room, int bits, std::string_view FlagColumn::* title) {
    cells_.clear();
    for (const FlagColumn& column : flag_columns) {
      if ((column.bit & bits) == 0) continue;
      cells_.push_back(
          {column.bit, column.*title, scene.canvas.width(column.*title, Face::mono_small) + 6});
      room -= cells_.back().width;
    }
    return room >= 90;
  }

  struct Cell {
    int bit;
    std::string_view title;
    float width;
  };
  std::vector<Cell> cells_;
};

void draw_row(Scene& scene, Rect row, const Table& table, EventId id) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const int changed = bits_just_changed(scene, id);
  if (changed != 0) canvas.fill(row.inset(-4, 0), theme.accent_wash, 6);
  table.for_each_cell(row, [&](Rect cell, int bit, std::string_view /*title*/) {
    const bool fresh = (changed & bit) != 0;
    if ((scene.event(id).ev_flags & bit) != 0) {
      canvas.disc(cell.centre(), 7, fresh ? theme.accent : theme.text);
    } else {
      canvas.ring(cell.centre(), 6.5F, fresh ? theme.accent : theme.faint, fresh ? 2.5F : 1.2F);
    }
  });
  const Chip chip{id, Seat::flags};
  row.width = std::min(row.width - 4, std::max(chip_width(scene, chip), 110.0F));
  draw_chip(scene, row.with_height(chip_height - 2), chip);
}

// Returns the width of the rows, which a scroll bar may have narrowed.
float draw_rows(Scene& scene, Rect box, const std::vector<EventId>& events) {
  ScrollArea area("flags", box.inset(-4, 0));
  area.rest = area.rest.inset(4, 0);
  const Table table(scene, area.rest.width);

  const Rect all = area.rest.cut_top(flag_row_pitch * static_cast<float>(events.size()));
  const auto row_at = [&](std::size_t index) {
    return Rect{all.x, all.y + flag_row_pitch * static_cast<float>(index), all.width,
                flag_row_pitch};
  };
  for (auto index = static_cast<std::size_t>(std::max(box.y - all.y, 0.0F) / flag_row_pitch);
       index < events.size() && row_at(index).y < box.bottom(); ++index) {
    draw_row(scene, row_at(index), table, events[index]);
  }
  if (const auto subject = std::ranges::lower_bound(events, scene.record().event());
      scene.just_moved && subject != events.end() && *subject == scene.record().event()) {
    area.reveal(row_at(subject - events.begin()));
  }
  return all.width;
}

void draw_table(Scene& scene, Rect box, const std::vector<EventId>& events) {
  Rect titles = box.cut_top(20);
  box.height = flag_row_pitch * std::max(std::floor(box.height / flag_row_pitch), 1.0F);
  titles.width = draw_rows(scene, box, events);
  Table(scene, titles.width)
      .for_each_cell(titles, [&](Rect cell, int /*bit*/, std::string_view title) {
        scene.canvas.label(cell, title, Face::mono_small, scene.theme().muted, Align::centre);
      });
}

// The newest values that fit, oldest first. Clicking one goes to its step.
void draw_history(Scene& scene, Rect row, EventId id) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const float name_width = std::min(canvas.width(scene.name(id), Face::small_bold), row.width / 2);
  const Rect name = row.cut_left(name_width, gap);
  canvas.label(name, scene.name(id), Face::small_bold, event_colour(scene, id));
  if (Canvas::clicked(name)) scene.requests.event = id;

  const float value_width = canvas.width("0x00", Face::mono_small);
  const float arrow_width = 17;
  auto changes = flag_changes_so_far(scene, id);
  const auto room =
      static_cast<std::size_t>((row.width + arrow_width) / (value_width + arrow_width));
  changes = changes.last(std::min(changes.size(), room));
  for (const FlagChange& change : changes) {
    const Rect box = row.cut_left(value_width);
    const bool newest = &change == &changes.back();
    const Colour ink = change.step == scene.replay.step() ? theme.accent
                       : newest                           ? theme.text
                                                          : theme.muted;
    canvas.label(box, hex_text(change.flags), Face::mono_small, ink);
    if (Canvas::clicked(box)) scene.requests.go_to = change.step;
    if (newest) break;
    const Rect between = row.cut_left(arrow_width).inset(2, 0);
    canvas.arrow(between.left_middle(), between.right_middle(), theme.faint, 1);
  }
}

// The selected event, or else the one that a recent step was about.
EventId event_to_follow(const Scene& scene, EventId otherwise) {
  if (!flag_changes_so_far(scene, scene.selected).empty()) return scene.selected;
  constexpr StepIndex memory = 200;
  const StepIndex now = scene.replay.step();
  for (StepIndex back = 0; back <= std::min(now, memory); ++back) {
    const EventId id = scene.trace().records[now - back].event();
    if (id != EventId::none && !scene.hidden(id)) return id;
  }
  return otherwise;
}

std::vector<EventId> living_events(const Scene& scene) {
  std::vector<EventId> living;
  const PagedTable<EventState>& events = scene.state().events;
  for (std::uint32_t index = 1; index < events.size(); ++index) {
    const EventState& event = events[index];
    if (event.life == Life::alive && !scene.hidden(EventId{index}) &&
        (event.ev_base == scene.base_id || event.ev_base == BaseId::none)) {
      living.push_back(EventId{index});
    }
  }
  return living;
}

void draw_flags(Scene& scene, Rect box) {
  Rect inside = panel_card(scene.canvas, box, flags_panel.heading(scene, "ev_flags"));
  const std::vector<EventId> events = living_events(scene);
  if (events.empty()) {
    return empty_note(scene.canvas, inside,
                      scene.hidden_events != nullptr && !scene.hidden_events->empty()
                          ? "No event is set up, unless it is one that you have hidden."
                          : "No event is set up. Each one gets a row of bits here.");
  }

  const EventId followed = event_to_follow(scene, events.back());
  // Where room is short, it goes to the table.
  const float for_table =
      26 + flag_row_pitch * static_cast<float>(std::min<std::size_t>(events.size(), 3));
  const bool has_diagram = inside.height >= for_table + 24 + state_diagram_height(scene);
  Rect life = inside.cut_bottom(24 + (has_diagram ? state_diagram_height(scene) : 0), 6);
  scene.canvas.line({box.x + 2, life.y - 3}, {box.right() - 3, life.y - 3}, scene.theme().border);
  draw_table(scene, inside, events);
  draw_history(scene, life.cut_top(24), followed);
  if (has_diagram) draw_state_diagram(scene, life, flag_changes_so_far(scene, followed));
}

Point flags_wants(const Scene& scene) {
  const auto rows =
      static_cast<float>(std::clamp<std::size_t>(scene.state().events.size() - 1, 1, 7));
  return {440, 94 + state_diagram_height(scene) + rows * flag_row_pitch};
}

}  // namespace

const PanelDescription flags_panel{
    .title = "Flags",
    .help =
        "Each bit of ev_flags says that the event is in one of the loop's structures.\n\nINIT "
        "(0x80): it has been set up.\nINSERTED (0x02): its descriptor or signal is "
        "watched.\nTIMEOUT (0x01): it has a deadline.\nACTIVE (0x08): its callback is "
        "queued.\nINTERNAL (0x10): it is the "
        "library's own, and does not keep the loop alive.\nIn "
        "2.1 also LATER (0x20), queued for the next iteration, and FINALIZING (0x40).\n\nAn event "
        "that is inserted or has a deadline is called pending. Below are the values that one "
        "event's flags have had, and where that leaves it. Click an event to follow it.",
    .draw = draw_flags,
    .size_alone = Point{480, 380},
    .topic = Topic::flags,
    .column = ColumnPlace{.height = 270,
                          .growth = 2,
                          .in_use = [](const History& run) { return !does_without_base(run); }},
    .slide_width = 1,
    .wants = flags_wants,
};

}  // namespace loopscope
