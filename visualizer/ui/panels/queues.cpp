// The active queues, one lane a priority, and the callback that is running.
#include <fmt/format.h>

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float number_width = 38;
constexpr float countdown_height = 48;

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

void draw_running(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::optional<RunningCallback> call = running_callback(scene, scene.base_id);
  if (!call) return canvas.label(row, "No callback is running", Face::small, theme.muted);
  const std::string_view verb = scene.state().ended ? "Ended inside" : "Running";
  canvas.label(row.cut_left(canvas.width(verb, Face::small), gap), verb, Face::small, theme.muted);
  const Chip chip{.event = call->event,
                  .seat = Seat::running,
                  .lit = call->entered == scene.replay.step(),
                  .named_at = call->entered};
  draw_chip(scene, row.cut_left(std::min(chip_width(scene, chip), row.width), gap), chip);
}

// The event whose calls the loop is counting down, if that matters at this step.
EventId counted_event(const Scene& scene) {
  if (scene.state().ended) return EventId::none;
  const EventId subject = scene.record().event();
  switch (scene.record().kind) {
    case Step::countdown_started:
    case Step::countdown_ticked:
    case Step::countdown_zeroed:
    case Step::countdown_abandoned:
    case Step::pncalls_cleared: return subject;
    default: break;
  }
  if (const std::optional<RunningCallback> call = running_callback(scene, scene.base_id)) {
    const EventState& event = scene.event(call->event);
    const bool counted = event.ev_pncalls || (event.ev_events & condition::signal) != 0;
    if (counted && event.life == Life::alive) return call->event;
  }
  return scene.event(subject).ev_pncalls ? subject : EventId::none;
}

// A field of the event, and the variable on the loop's stack that it points at.
void draw_countdown(Scene& scene, Rect row, EventId id) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const EventState& event = scene.event(id);
  const Step kind = scene.record().kind;
  const bool pointer_lit = kind == Step::countdown_started || kind == Step::pncalls_cleared ||
                           kind == Step::countdown_abandoned;
  const bool count_lit = kind == Step::countdown_started || kind == Step::countdown_ticked ||
                         kind == Step::countdown_zeroed;
  const auto variable = [&](Rect box, const std::string& owner, Colour ink, std::string_view name,
                            bool lit) {
    canvas.label(box.cut_top(20), owner, Face::small, ink);
    canvas.box(box, theme.card, theme.faint, 3);
    canvas.label(box.cut_left(canvas.width(name, Face::mono_small) + 10), name, Face::mono_small,
                 theme.text, Align::centre);
    canvas.box(box, lit ? theme.accent_wash : theme.well, lit ? theme.accent : theme.faint, 3,
               lit ? 2 : 1);
    return box;
  };

  row.width = std::min(row.width, 380.0F);
  const Rect field = row.cut_left(canvas.width("ev_pncallsNULL", Face::mono_small) + 18);
  const Rect local = row.cut_right(std::min(row.width - 22, 112.0F));
  const Rect pointer =
      variable(field, "in " + fitted_name(scene, id, Face::small, field.width - 20),
               event_colour(scene, id), "ev_pncalls", pointer_lit);
  const Rect count = variable(local, "on the stack", theme.muted, "ncalls", count_lit);
  // How many calls are left is what a question about them asks.
  canvas.label(count, scene.future_hidden ? "?" : std::to_string(event.countdown), Face::bold,
               theme.text, Align::centre);
  if (!event.ev_pncalls)
    return canvas.label(pointer, "NULL", Face::mono_small, theme.text, Align::centre);
  const Colour ink = pointer_lit || kind == Step::countdown_zeroed ? theme.accent : theme.text;
  canvas.disc(pointer.centre(), 4.5F, ink);
  canvas.arrow(pointer.centre(), {local.x, pointer.centre().y}, ink, 2.5F);
}

void draw_queues(Scene& scene, Rect box) {
  Rect inside = panel_card(scene.canvas, box, queues_panel.heading(scene, "base.activequeues"));
  const std::vector<Lane> lanes = lanes_of(scene);
  if (lanes.empty()) {
    return empty_note(scene.canvas, inside, "No queues yet. A base makes one for each priority.");
  }
  if (const EventId counted = counted_event(scene); counted != EventId::none)
    draw_countdown(scene, inside.cut_bottom(countdown_height, 2), counted);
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

Point queues_wants(const Scene& scene) {
  const auto lanes = static_cast<float>(std::clamp<std::size_t>(lanes_of(scene).size(), 1, 6));
  return {340, 76 + lanes * (tall_chip_height + 10) +
                   (counted_event(scene) == EventId::none ? 0 : countdown_height + 2)};
}

}  // namespace

const PanelDescription queues_panel{
    .title = "Active queues",
    .help =
        "An event that is ready or due is not called on the spot. It joins the tail of the queue "
        "for its priority, and what happened to it is kept in ev_res.\n\nEach iteration serves "
        "only the lowest-numbered queue that has work, from its head on the left. The others wait, "
        "and can starve.\n\nAn event may be owed several calls. The loop counts them down in a "
        "local "
        "variable, ncalls, and ev_pncalls points at it so that event_del can set it to zero.",
    .draw = draw_queues,
    .size_alone = Point{520, 320},
    .topic = Topic::queues,
    .column = ColumnPlace{.height = 190,
                          .in_use = [](const History& run) { return !does_without_base(run); },
                          .opens_at = {Step::callback}},
    .slide_width = 1,
    .wants = queues_wants,
};

}  // namespace loopscope
