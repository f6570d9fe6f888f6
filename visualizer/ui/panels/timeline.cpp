// The run from left to right, one lane an event. Dragging in it moves through the steps.
#include <imgui.h>

#include <functional>

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float lane_height = 18;
constexpr float names_width = 122;

// Maps steps to pixels.
struct Axis {
  Rect track;
  double steps = 1;
  StepIndex end = 0;  // one past the last step that may be shown

  [[nodiscard]] float x(StepIndex step) const {
    return track.x +
           static_cast<float>(static_cast<double>(std::min(step, end)) / steps * track.width);
  }
  [[nodiscard]] StepIndex step_at(float at) const {
    return static_cast<StepIndex>(std::max((at - track.x) / track.width * steps, 0.0));
  }
};

// Visits a sorted list, but never two entries closer than `pixels`, so that cost follows width.
template <typename Entry>
void sample(const Axis& axis, const std::vector<Entry>& entries, auto step_of, float pixels,
            const auto& visit) {
  auto entry = entries.begin();
  while (entry != entries.end() && std::invoke(step_of, *entry) < axis.end) {
    const StepIndex further = axis.step_at(axis.x(std::invoke(step_of, *entry)) + pixels);
    const auto next = std::ranges::lower_bound(entry + 1, entries.end(), further, {}, step_of);
    visit(entry, next);
    entry = next;
  }
}

void draw_lane(Scene& scene, const Axis& axis, Rect lane, EventId id) {
  Canvas& canvas = scene.canvas;
  const Colour colour = event_colour(scene, id);
  const Rect name{lane.x, lane.y, names_width - gap, lane.height};
  canvas.label(name, fitted_name(scene, id, Face::small_bold, name.width), Face::small_bold,
               colour);
  if (Canvas::clicked(name)) scene.requests.event = id;
  if (id == scene.selected) canvas.outline(name.inset(-4, 0), scene.theme().text, 4);

  const auto span = [&](StepIndex from, StepIndex to, float high) {
    return Rect{axis.x(from), lane.centre().y - high / 2, std::max(axis.x(to) - axis.x(from), 2.0F),
                high};
  };
  const EventHistory& history = scene.replay.history().event(id);
  sample(axis, history.flags, &FlagChange::step, 1, [&](auto change, auto next) {
    const StepIndex until = next == history.flags.end() ? axis.end : next->step;
    const int flags = std::prev(next)->flags;
    if ((flags & (flag::inserted | flag::timeout)) != 0)
      canvas.fill(span(change->step, until, 2), colour);
    if ((flags & (flag::active | flag::active_later)) != 0)
      canvas.outline(span(change->step, until, 12), colour, 2, 1.5F);
  });
  sample(axis, history.calls, &CallSpan::entered, 2, [&](auto call, auto /*next*/) {
    canvas.fill(span(call->entered, call->returned, 12), colour, 2);
  });
}

// `labels` is a row below the lanes, which may have no height.
void draw_iterations(Scene& scene, const Axis& axis, Rect labels) {
  Canvas& canvas = scene.canvas;
  const std::vector<std::uint32_t>& iterations = scene.replay.history().iterations;
  const bool one_base = scene.state().bases.size() <= 2;
  sample(axis, iterations, std::identity{}, 14, [&](auto iteration, auto next) {
    const float x = axis.x(*iteration);
    canvas.line({x, axis.track.y}, {x, axis.track.bottom()}, scene.theme().border);
    if (labels.height == 0 || !one_base) return;
    const Rect room{x + 4, labels.y, axis.x(next == iterations.end() ? axis.end : *next) - x - 6,
                    labels.height};
    const std::string number = number_text(iteration - iterations.begin() + 1);
    const std::string text = canvas.width("iteration " + number, Face::small) <= room.width
                                 ? "iteration " + number
                                 : number;
    if (canvas.width(text, Face::small) <= room.width)
      canvas.label(room, text, Face::small, scene.theme().muted);
  });
}

// The selected event and those of the steps nearest to the present one, in order of creation.
std::vector<EventId> events_to_show(const Scene& scene, std::size_t room) {
  std::vector<EventId> events;
  const auto consider = [&](EventId id) {
    if (id != EventId::none && events.size() < room && !scene.hidden(id) &&
        std::ranges::find(events, id) == events.end()) {
      events.push_back(id);
    }
  };
  consider(scene.selected);
  constexpr StepIndex reach = 4000;
  const StepIndex now = scene.replay.step();
  const auto consider_step = [&](StepIndex step) {
    const EventId id = scene.trace().records[step].event();
    if (id != scene.base().sig.ev_signal || scene.base().sig.ev_signal_added) consider(id);
  };
  for (StepIndex back = 0; back <= std::min(now, reach); ++back) consider_step(now - back);
  for (StepIndex step = now; step <= std::min(scene.last_known, now + reach); ++step)
    consider_step(step);
  std::ranges::sort(events);
  return events;
}

// A pennant for each.
void draw_bookmarks(Scene& scene, const Axis& axis, Rect box) {
  for (const Bookmark& mark : scene.bookmarks) {
    if (mark.step >= axis.end) break;
    const Point top{(axis.x(mark.step) + axis.x(mark.step + 1)) / 2, box.y + 2};
    scene.canvas.line(top, {top.x, box.bottom() - 2}, scene.theme().primary, 1.5F);
    scene.canvas.triangle(top, top + Point{13, 6}, top + Point{0, 12}, scene.theme().primary);
  }
}

std::string_view future_text(const Scene& scene) {
  if (scene.future_hidden) return "what comes next is hidden until you answer";
  return scene.live ? "this has not happened yet" : "";
}

void draw_timeline(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  card(canvas, box);
  Rect inside = box.inset(padding, 5);
  help_button(canvas, inside, timeline_panel.title, timeline_panel.help);

  Axis axis{inside, 1, scene.last_known + 1};
  axis.track.cut_left(names_width);
  const std::string_view future = future_text(scene);
  const auto known = static_cast<double>(axis.end);
  axis.steps = future.empty() ? known : std::max(known * 1.4, 100.0);

  draw_iterations(scene, axis,
                  inside.cut_bottom(inside.height >= 4 * lane_height ? lane_height : 0));
  const auto events = events_to_show(scene, static_cast<std::size_t>(inside.height / lane_height));
  const float pitch =
      std::min(inside.height / static_cast<float>(std::max<std::size_t>(events.size(), 1)), 26.0F);
  if (events.empty())
    canvas.label({inside.x, inside.y, names_width, inside.height}, "Timeline", Face::small,
                 theme.muted);
  Rect lanes = inside.with_height(pitch * static_cast<float>(events.size()));
  for (const EventId id : events) draw_lane(scene, axis, lanes.cut_top(pitch), id);

  Rect unknown = axis.track;
  unknown.cut_left(axis.x(axis.end) - unknown.x);
  if (!future.empty()) {
    canvas.fill(unknown, theme.well, 4);
    canvas.label(unknown, future, Face::small, theme.muted, Align::centre);
  }
  draw_bookmarks(scene, axis, box);
  const float now = (axis.x(scene.replay.step()) + axis.x(scene.replay.step() + 1)) / 2;
  canvas.fill({now - 1, box.y + 2, 3, box.height - 4}, theme.accent);

  ImGui::SetCursorScreenPos({axis.track.x, axis.track.y});
  ImGui::InvisibleButton("scrub", {std::max(axis.track.width, 1.0F), axis.track.height});
  if (ImGui::IsItemActive()) {
    scene.requests.go_to = std::min(axis.step_at(Canvas::mouse().x), scene.last_known);
  }
}

}  // namespace

const PanelDescription timeline_panel{
    .title = "Timeline",
    .help =
        "The run from left to right, one step at a time, with a lane for each of the most recently "
        "used events. A line is an event that is pending, an open box one that waits in an active "
        "queue, and a solid box its callback running.\n\nClick or drag to go to any step. A "
        "pennant is a bookmark.",
    .draw = draw_timeline,
    .size_alone = Point{1000, 240},
    .slide_width = 1.6F,
};

}  // namespace loopscope
