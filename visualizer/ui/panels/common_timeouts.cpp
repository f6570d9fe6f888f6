// Lists of timers that share a duration, each hanging from its one slot in the heap.
#include <fmt/format.h>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

// The three parts of a tagged tv_usec, each in its own box.
void draw_tag(Scene& scene, Rect row, int index, Micros duration) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::string digits = fmt::format("{:08x}", tagged_usec(index, duration));
  canvas.label(row.cut_left(canvas.width("tv_usec", Face::mono_small), 6), "tv_usec",
               Face::mono_small, theme.muted);
  const auto part = [&](std::string_view bits, std::string_view meaning) {
    const Rect box = row.cut_left(canvas.width(bits, Face::mono_small) + 6, 3);
    canvas.box(box, theme.well, theme.border, 3);
    canvas.label(box, bits, Face::mono_small, theme.text, Align::centre);
    canvas.label(row.cut_left(canvas.width(meaning, Face::small), 6), meaning, Face::small,
                 theme.muted);
  };
  part(digits.substr(0, 1), "tag");
  part(digits.substr(1, 2), "list");
  part(digits.substr(3), "µs");
}

void draw_list(Scene& scene, Rect& rest, int index, const CommonTimeoutList& list) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  Rect top = rest.cut_top(chip_height, 6);
  const int slot = scene.event(list.timeout_event).min_heap_idx;
  const Chip timer{list.timeout_event, Seat::fixed,
                   scene.lit(Topic::common_timeouts, list.timeout_event)};
  const Rect anchor = top.cut_left(std::min(chip_width(scene, timer), top.width / 2), gap);
  draw_chip(scene, anchor, timer);
  canvas.label(top,
               fmt::format("{} · {}", time_text(list.duration),
                           slot >= 0 ? fmt::format("heap[{}]", slot) : "no slot"),
               Face::small, theme.text);

  Rect row = rest.cut_top(tall_chip_height - 2, 6);
  const Point corner{row.x + 10, row.centre().y};
  canvas.line({corner.x, anchor.bottom()}, corner, theme.muted, 1.5F);
  canvas.arrow(corner, {row.x + 26, corner.y}, theme.muted);
  row.cut_left(29);
  std::vector<Chip> chips =
      chips_of(scene, list.events, Chain::common, Seat::common_list, Topic::common_timeouts);
  for (Chip& chip : chips)
    chip.note = time_text(scene.base().since_start(scene.event(chip.event).ev_timeout));
  if (chips.empty()) canvas.label(row, "empty", Face::small, theme.muted);
  draw_chip_list(scene, row, chips, list.events.size);
  draw_tag(scene, rest.cut_top(22), index, list.duration);
}

void draw_common_timeouts(Scene& scene, Rect box) {
  const Rect inside =
      panel_card(scene.canvas, box, common_timeouts_panel.heading(scene, "common_timeout_queues"));
  const std::vector<CommonTimeoutList>& lists = scene.base().modern.common_timeouts;
  if (lists.empty())
    return empty_note(scene.canvas, inside, "No lists, so each timer has a heap slot of its own.");

  ScrollArea area("lists", inside.inset(-4, 0));
  area.rest = area.rest.inset(4, 0);
  for (int index = 0; index < std::ssize(lists); ++index) {
    const Rect before = area.rest;
    area.rest.cut_top(index == 0 ? 3 : padding);
    draw_list(scene, area.rest, index, lists[index]);
    if (scene.just_moved && scene.lit(Topic::common_timeouts) && scene.record().index == index) {
      area.reveal({before.x, before.y, before.width, area.rest.y - before.y});
    }
  }
}

}  // namespace

const PanelDescription common_timeouts_panel{
    .title = "Common timeouts",
    .help =
        "Timers of one duration expire in the order they were added, so a plain list keeps them "
        "sorted. Only the list's own timeout_event is in the heap, with the deadline of the list's "
        "head.\n\nA timer finds its list by bits that are packed into tv_usec: the magic number 5, "
        "the list's index, and then the real microseconds.",
    .draw = draw_common_timeouts,
    .size_alone = Point{520, 320},
    .topic = Topic::common_timeouts,
    .modern_only = true,
    .column =
        ColumnPlace{.height = 146,
                    .in_use = [](const History& run) { return run.saw(Step::common_list_made); }},
    .slide_width = 1,
};

}  // namespace loopscope
