// The active queues, one lane a priority, and the callback that is running.
#include <fmt/format.h>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float number_width = 38;

struct Lane {
  std::string title;
  std::string_view note;
  const EventList& list;
  bool being_served = false;
};

void draw_queue(Scene& scene, Rect row, const Lane& lane) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const bool roomy = row.height >= tall_chip_height;
  Rect side = row.cut_left(number_width);
  if (roomy && !lane.note.empty())
    canvas.label(side.cut_bottom(side.height / 2), lane.note, Face::small, theme.muted);
  canvas.label(side, lane.title, lane.title.size() > 3 ? Face::small : Face::bold, theme.text);

  canvas.box(row, theme.well, lane.being_served ? theme.text : theme.border, 6,
             lane.being_served ? 1.5F : 1);
  if (lane.list.size == 0)
    return canvas.label(row, "empty", Face::small, theme.muted, Align::centre);
  std::vector<Chip> chips = chips_of(scene, lane.list, Chain::active, Seat::queue, Topic::queues);
  for (Chip& chip : chips) {
    if (!roomy) break;
    const EventState& event = scene.event(chip.event);
    chip.note = short_conditions_text(event.ev_res);
    if (event.ev_ncalls > 1) chip.note += fmt::format(" ×{}", event.ev_ncalls);
  }
  draw_chip_list(
      scene,
      row.inset(6, 0).with_height(roomy ? std::min(row.height - 4, tall_chip_height) : chip_height),
      chips, lane.list.size);
}

std::vector<Lane> lanes_of(const Scene& scene) {
  const BaseState& base = scene.base();
  std::vector<Lane> lanes;
  const std::size_t count = base.activequeues.size();
  for (std::size_t priority = 0; priority < count; ++priority) {
    const std::string_view note = count == 1              ? ""
                                  : priority == 0         ? "first"
                                  : priority + 1 == count ? "last"
                                                          : "";
    lanes.push_back({std::to_string(priority), note, base.activequeues[priority],
                     base.loop.serving == static_cast<int>(priority)});
  }
  if (count > 0 && scene.replay.history().saw(Step::later_joined)) {
    lanes.push_back({"later", "", base.modern.active_later_queue});
  }
  return lanes;
}

// The innermost callback of this base that any thread is in.
EventId running_event(const Scene& scene) {
  for (const ThreadState& thread : scene.state().threads) {
    if (!thread.callbacks.empty() &&
        scene.event(thread.callbacks.back().event).ev_base == scene.base_id) {
      return thread.callbacks.back().event;
    }
  }
  return EventId::none;
}

void draw_running(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const EventId id = running_event(scene);
  if (id == EventId::none)
    return canvas.label(row, "No callback is running", Face::small, theme.muted);
  canvas.label(row.cut_left(canvas.width("Running", Face::small), gap), "Running", Face::small,
               theme.muted);
  const Step kind = scene.record().kind;
  const Chip chip{id, Seat::running, kind == Step::callback || kind == Step::library_callback};
  draw_chip(scene, row.cut_left(std::min(chip_width(scene, chip), row.width), gap), chip);
  if (const EventState& event = scene.event(id); event.countdown > 0) {
    canvas.label(row, fmt::format("{} more", event.countdown), Face::small, theme.muted);
  }
}

void draw_queues(Scene& scene, Rect box) {
  Rect inside = panel_card(scene.canvas, box, queues_panel.heading(scene, "base.activequeues"));
  const std::vector<Lane> lanes = lanes_of(scene);
  if (lanes.empty()) {
    return empty_note(scene.canvas, inside, "No queues yet. A base makes one for each priority.");
  }
  draw_running(scene, inside.cut_bottom(chip_height + 4, 4).with_height(chip_height));

  const float pitch = std::clamp((inside.height + 5) / static_cast<float>(lanes.size()),
                                 chip_height + 13, tall_chip_height + 19);
  ScrollArea area("lanes", inside);
  for (const Lane& lane : lanes) {
    const Rect row = area.rest.cut_top(pitch - 5, &lane == &lanes.back() ? 0 : 5);
    if (Canvas::visible(row)) draw_queue(scene, row, lane);
    if (scene.just_moved && scene.lit(Topic::queues) &&
        &lane - lanes.data() == scene.event(scene.record().event()).ev_pri) {
      area.reveal(row);
    }
  }
}

}  // namespace

const PanelDescription queues_panel{
    .title = "Active queues",
    .help =
        "An event that is ready or due is not called on the spot. It joins the tail of the queue "
        "for its priority, and what happened to it is kept in ev_res.\n\nEach iteration serves "
        "only the lowest-numbered queue that has work, from its head on the left. The others wait, "
        "and can starve.",
    .draw = draw_queues,
    .size_alone = Point{520, 320},
    .topic = Topic::queues,
    .column = ColumnPlace{.height = 190, .opens_at = {Step::callback}},
    .slide_width = 1,
};

}  // namespace loopscope
