// The run from left to right, by time or by steps: its threads, its clients and its events.
#include <imgui.h>

#include <cmath>

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/panels/timeline/lanes.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float thinnest_lane = 18;
constexpr float ruler_height = 20;
constexpr float names_width = 134;
constexpr float large_timeline = 190;  // from this height it has a title and a legend
// Of more threads and clients, the threads that run no loop come last.
constexpr std::size_t few_actors = 6;
constexpr std::size_t most_of_a_kind = 500;

struct TimelineLane {
  enum class Kind : std::uint8_t { caption, thread, client, event };
  Kind kind;
  const Replay* run;
  std::size_t which = 0;
  Rect box;  // empty unless it is on show
};
using LaneKind = TimelineLane::Kind;

struct TimelineLanes {
  std::vector<TimelineLane> lanes;
  std::size_t left_out = 0;
  std::size_t in_background = 0;

  [[nodiscard]] std::size_t leading() const {
    return lanes.size() - count(LaneKind::event) - in_background;
  }
  [[nodiscard]] std::size_t count(LaneKind kind) const {
    return static_cast<std::size_t>(std::ranges::count(lanes, kind, &TimelineLane::kind));
  }
};

const RunBeside* run_beside(const Scene& scene) {
  return scene.memory != nullptr && scene.memory->beside ? &*scene.memory->beside : nullptr;
}

void add_actors(TimelineLanes& list, const Replay& run, StepIndex last_known) {
  const LaneHistory& history = run.lanes();
  const auto known = static_cast<std::size_t>(
      std::ranges::upper_bound(history.clients, last_known, {},
                               [](const ClientLane& client) { return client.steps.front(); }) -
      history.clients.begin());
  std::vector<TimelineLane> background;
  for (std::size_t thread = 0; thread < history.threads.size(); ++thread) {
    const auto id = static_cast<ThreadId>(thread);
    if (history.stretch_at(id, last_known) == nullptr) continue;
    const bool leads = thread == 0 || history.threads.size() + known <= few_actors ||
                       history.is_loop_thread(id, last_known);
    (leads ? list.lanes : background).push_back({LaneKind::thread, &run, thread});
  }
  list.in_background += background.size();
  for (std::size_t client = 0; client < std::min(known, most_of_a_kind); ++client)
    list.lanes.push_back({LaneKind::client, &run, client});
  list.left_out += known - std::min(known, most_of_a_kind);
  list.lanes.insert(list.lanes.end(), background.begin(), background.end());
}

// The selected event comes first, and the library's own last. The others keep their order of
// creation.
void add_events(TimelineLanes& list, const Scene& scene) {
  const std::vector<EventHistory>& events = scene.replay.history().events;
  const auto known = static_cast<std::size_t>(
      std::partition_point(events.begin() + 1, events.end(),
                           [&](const EventHistory& event) {
                             return event.flags.empty() ||
                                    event.flags.front().step <= scene.last_known;
                           }) -
      events.begin());
  const auto add = [&](std::size_t which) {
    const std::vector<FlagChange>& flags = events[which].flags;
    const bool never_used =
        flags.size() <= 4 && std::ranges::all_of(flags, [&](const FlagChange& change) {
          return (change.flags & ~(flag::init | flag::internal)) == 0 &&
                 (flags.back().flags & flag::internal) != 0;
        });
    if (!never_used && !scene.hidden(static_cast<EventId>(which)))
      list.lanes.push_back({LaneKind::event, &scene.replay, which});
  };
  if (index_of(scene.selected) < known) add(index_of(scene.selected));
  for (const bool of_library : {false, true}) {
    for (std::size_t which = 1; which < std::min(known, most_of_a_kind); ++which) {
      const std::vector<FlagChange>& flags = events[which].flags;
      const bool internal = !flags.empty() && (flags.back().flags & flag::internal) != 0;
      if (which != index_of(scene.selected) && internal == of_library) add(which);
    }
  }
  list.left_out += known - std::min(known, most_of_a_kind);
}

TimelineLanes timeline_lanes(const Scene& scene) {
  TimelineLanes list;
  const RunBeside* beside = run_beside(scene);
  if (beside != nullptr) list.lanes.push_back({LaneKind::caption, &scene.replay});
  add_actors(list, scene.replay, scene.last_known);
  if (beside == nullptr) {
    add_events(list, scene);
  } else {
    list.lanes.push_back({LaneKind::caption, beside->replay});
    if (beside->replay != nullptr) add_actors(list, *beside->replay, beside->replay->step());
  }
  return list;
}

std::string_view future_text(const Scene& scene) {
  if (scene.future_hidden) return "hidden: a question is about what comes next";
  return scene.live ? "this has not happened yet" : "";
}

bool goes_by_time(const Scene& scene, const TimelineView& view) {
  if (run_beside(scene) != nullptr) return true;
  return view.by_time.value_or(!future_text(scene).empty() ||
                               scene.trace().records[scene.last_known].time_us > 0);
}

// How far the axis reaches when it is not zoomed. While the run grows, it does so in jumps.
double whole_span(const Scene& scene, const TimelineAxis& axis) {
  const double known = std::max(axis.position(axis.end), 1.0);
  const bool growing = !future_text(scene).empty();
  if (const RunBeside* beside = run_beside(scene); beside != nullptr && beside->replay != nullptr)
    return std::max(known, static_cast<double>(beside->replay->state().time.count())) * 1.09;
  if (!growing) return known * (axis.by_time ? 1.015 : 1);
  double span = !axis.by_time ? 100 : scene.trace().clock == Clock::real ? 1e3 : 1e5;
  while (span < known * 1.2) span *= 1.5;
  return axis.by_time && known == 1 ? 1e6 : span;
}

// Keeps the position `anchor` where it is.
void zoom_view(TimelineView& view, const TimelineAxis& axis, double factor, double anchor) {
  view.span = std::max(axis.span / factor, 10.0);
  view.start = anchor - (anchor - axis.start) * view.span / axis.span;
}

TimelineAxis timeline_axis(const Scene& scene, TimelineView& view, Rect track) {
  TimelineAxis axis{.trace = &scene.trace(),
                    .end = scene.last_known + 1,
                    .track = track,
                    .by_time = goes_by_time(scene, view)};
  axis.track.width = std::max(axis.track.width, 1.0F);
  axis.span = whole_span(scene, axis);
  if (view.span <= 0 || view.span >= axis.span) {
    view.span = view.start = 0;
    return axis;
  }
  const double now = axis.position(scene.replay.step());
  if (scene.just_moved && (now < view.start || now > view.start + view.span * 0.98))
    view.start = now - view.span / 2;
  axis.start = view.start = std::clamp(view.start, 0.0, axis.span - view.span);
  axis.span = view.span;
  return axis;
}

// What the buttons ask for is known before the axis that they act on.
double draw_axis_buttons(Scene& scene, Rect& row, TimelineView& view) {
  Canvas& canvas = scene.canvas;
  const auto press = [&](std::string_view label, Look look, float least = 0) {
    const float wide = std::max(canvas.width(label, Face::small) + 12, least);
    return button(canvas, row.cut_right(wide, 2).with_height(std::min(row.height, 24.0F)), label,
                  look);
  };
  double zoom = 1;
  if (press("+", Look::plain, 24)) zoom = 3;
  if (press("–", view.span > 0 ? Look::plain : Look::disabled, 24)) zoom = 1.0 / 3;
  row.cut_right(6);
  if (run_beside(scene) != nullptr) return zoom;
  const bool by_time = goes_by_time(scene, view);
  for (const bool time : {false, true}) {
    if (press(time ? "time" : "steps", time == by_time ? Look::chosen : Look::quiet))
      view = {.by_time = time, .first_lane = view.first_lane};
  }
  return zoom;
}

// Gives a box to each lane that fits, and returns how many do not.
std::size_t place_lanes(TimelineLanes& list, Rect room, TimelineView& view, bool large) {
  std::vector<TimelineLane>& lanes = list.lanes;
  // Events make way, so that clients' lanes can be large.
  const std::size_t actors = list.leading();
  const std::size_t sized_for = list.count(LaneKind::client) > 0 && large &&
                                        room.height < 40 * static_cast<float>(lanes.size())
                                    ? actors
                                    : lanes.size();
  const float captions = static_cast<float>(list.count(LaneKind::caption));
  const float for_lanes = room.height - captions * 26;
  const float pitch =
      std::clamp(for_lanes / std::max(static_cast<float>(sized_for) - captions, 1.0F),
                 large ? 26 : std::min(thinnest_lane, room.height), 84.0F);
  const auto fitting = std::min(
      static_cast<std::size_t>(std::max(for_lanes / pitch + captions + 0.01F, 1.0F)), lanes.size());
  // What is too little for one more lane is shared among the others.
  const float shared = fitting < lanes.size() && captions == 0
                           ? std::min(room.height / static_cast<float>(fitting), 84.0F)
                           : pitch;
  view.first_lane = std::min(view.first_lane, lanes.size() - fitting);
  for (TimelineLane& lane : std::span(lanes).subspan(view.first_lane, fitting)) {
    const float high = lane.kind == LaneKind::caption ? 26 : shared;
    if (high <= room.height + 1) lane.box = room.cut_top(high);
  }
  return lanes.size() - fitting + list.left_out;
}

void draw_timeline_lane(Scene& scene, TimelineAxis axis, const TimelineLane& lane) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const bool own = lane.run == &scene.replay;
  if (!own && lane.run != nullptr) {
    axis.trace = &lane.run->trace();
    axis.end = lane.run->step() + 1;
  }
  const Rect name{lane.box.x, lane.box.y, names_width - gap, lane.box.height};
  switch (lane.kind) {
    case LaneKind::caption: {
      const RunBeside& beside = *run_beside(scene);
      canvas.fill(lane.box.inset(0, 1), theme.hover, 4);
      return canvas.label(lane.box.inset(6, 0), own ? beside.own_title : beside.title, Face::bold,
                          theme.text);
    }
    case LaneKind::thread: {
      const auto thread = static_cast<ThreadId>(lane.which);
      canvas.label(name, thread_name(thread), Face::small_bold, theme.text);
      return draw_thread_lane(scene, *lane.run, axis, lane.box, thread);
    }
    case LaneKind::client: {
      const std::string& client = lane.run->lanes().clients[lane.which].name;
      const bool heading = name.height >= 36 && canvas.width(client, Face::heading) <= name.width;
      canvas.label(name, client, heading ? Face::heading : Face::small_bold,
                   client_colour(theme, lane.which));
      return draw_client_lane(scene, *lane.run, axis, lane.box, lane.which);
    }
    case LaneKind::event: {
      const auto id = static_cast<EventId>(lane.which);
      canvas.label(name, fitted_name(scene, id, Face::small_bold, name.width), Face::small_bold,
                   event_colour(scene, id));
      if (Canvas::clicked(name)) scene.requests.event = id;
      if (id == scene.selected) canvas.outline(name.inset(-4, 0), theme.text, 4);
      return draw_event_lane(scene, axis, lane.box, id);
    }
  }
}

void draw_hand_over_arrows(Scene& scene, const TimelineAxis& axis, const TimelineLanes& list) {
  const auto box_of = [&](ThreadId thread) {
    const auto lane = std::ranges::find_if(list.lanes, [&](const TimelineLane& one) {
      return one.kind == LaneKind::thread && one.which == index_of(thread);
    });
    return lane == list.lanes.end() ? Rect{} : lane->box;
  };
  axis.sample(scene.replay.lanes().hand_overs, &HandOver::step, 12, [&](auto given, auto /*next*/) {
    const Rect from = box_of(given->from);
    const Rect to = box_of(given->to);
    if (from.height == 0 || to.height == 0 || !axis.shows(given->step)) return;
    const float x = axis.middle(given->step);
    scene.canvas.disc({x, from.centre().y}, 4, scene.theme().text);
    // It passes behind the lanes in between, whose words it would cross.
    const float down = to.y > from.y ? 0.6F : -0.6F;
    scene.canvas.line({x, from.centre().y}, {x, from.centre().y + down * from.height},
                      scene.theme().text, 2);
    scene.canvas.arrow({x, to.centre().y - down * to.height}, {x, to.centre().y},
                       scene.theme().text, 2);
  });
}

void draw_unknown_future(Scene& scene, const TimelineAxis& axis, const TimelineLanes& list) {
  const std::string_view future = future_text(scene);
  Rect unknown = axis.track;
  unknown.cut_left(axis.x(axis.end) - unknown.x + 14);
  for (const TimelineLane& lane : list.lanes) {
    if (lane.kind != LaneKind::caption || lane.box.height == 0) continue;
    if (lane.run == &scene.replay) {
      unknown.cut_top(lane.box.bottom() - unknown.y);
    } else {
      unknown.height = lane.box.y - unknown.y;
    }
  }
  if (future.empty() || unknown.width < 4 || unknown.height < 4) return;
  scene.canvas.fill(unknown, scene.theme().well, 4);
  const auto wordings = std::to_array<std::string>(
      {std::string(future), scene.future_hidden ? "hidden for a question" : "not yet",
       scene.future_hidden ? "hidden" : ""});
  scene.canvas.label_that_fits(unknown.inset(4, 0), wordings, Face::small, scene.theme().muted,
                               Align::centre);
}

// A pennant for each bookmark, and a line for the present step.
void draw_timeline_markers(Scene& scene, const TimelineAxis& axis) {
  const Rect& track = axis.track;
  for (const Bookmark& mark : scene.bookmarks) {
    if (!axis.shows(mark.step)) continue;
    const Point top{axis.middle(mark.step), track.y - 2};
    scene.canvas.line(top, {top.x, track.bottom()}, scene.theme().primary, 1.5F);
    scene.canvas.triangle(top, top + Point{13, 6}, top + Point{0, 12}, scene.theme().primary);
  }
  if (!axis.shows(scene.replay.step())) return;
  scene.canvas.fill({axis.middle(scene.replay.step()) - 1, track.y - 3, 3, track.height + 4},
                    scene.theme().accent);
}

void obey_timeline_mouse(Scene& scene, const TimelineAxis& axis, Rect ruler, TimelineView& view) {
  const auto hold = [](const char* id, Rect box) {
    ImGui::SetCursorScreenPos({box.x, box.y});
    ImGui::InvisibleButton(id, {std::max(box.width, 1.0F), std::max(box.height, 1.0F)});
    return ImGui::IsItemActive();
  };
  const ImGuiIO& io = ImGui::GetIO();
  const float mouse = Canvas::mouse().x;
  // Many steps share a moment, so a click just left of them counts as on them.
  const float reach = axis.by_time && mouse > axis.track.x ? 3 : 0;
  if (hold("scrub", axis.track)) scene.requests.go_to = axis.step_at(mouse + reach);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    zoom_view(view, axis, std::pow(1.5, io.MouseWheel), axis.position_at(mouse));
  if (hold("pan", ruler) && !ImGui::IsItemActivated())
    view.start -= io.MouseDelta.x / axis.track.width * axis.span;

  if (Canvas::hovered({axis.track.x - names_width, axis.track.y, names_width, axis.track.height})) {
    if (io.MouseWheel < 0) ++view.first_lane;
    if (io.MouseWheel > 0 && view.first_lane > 0) --view.first_lane;
  }
}

// Pressing it turns to the next lanes, and from the last back to the first.
void draw_more_lanes(Scene& scene, Rect box, const TimelineLanes& list, std::size_t hidden,
                     TimelineView& view) {
  if (hidden == 0 || box.height == 0) return;
  scene.canvas.label_that_fits(
      box, std::array{more_text(hidden), "+" + number_text(static_cast<std::int64_t>(hidden))},
      Face::small, scene.theme().primary);
  if (!Canvas::clicked(box)) return;
  const std::size_t shown = list.lanes.size() + list.left_out - hidden;
  view.first_lane = view.first_lane + shown >= list.lanes.size() ? 0 : view.first_lane + shown;
}

void draw_timeline(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  TimelineView forgotten;
  TimelineView& view = scene.memory != nullptr ? scene.memory->timeline : forgotten;
  TimelineLanes list = timeline_lanes(scene);
  const bool clients = list.count(LaneKind::client) > 0;
  const bool events = list.count(LaneKind::event) > 0;
  const bool pressable = (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NoMouse) == 0;
  const bool large = box.height >= large_timeline;
  card(canvas, box);
  Rect inside = box.inset(padding, 5);

  double zoom = 1;
  if (large) {
    Rect row = inside.cut_top(28, 2);
    help_button(canvas, row, timeline_panel.title, timeline_panel.help);
    if (pressable) zoom = draw_axis_buttons(scene, row, view);
    canvas.label(row, "Timeline", Face::bold, scene.theme().text);
    draw_legend(scene, inside, clients, events);
    inside.cut_top(4);
  }
  Rect ruler = inside.cut_bottom(inside.height >= 2 * ruler_height ? ruler_height : 0);
  if (!large && ruler.height > 0 && pressable) {
    help_button(canvas, ruler, timeline_panel.title, timeline_panel.help);
    const Rect key = ruler.cut_right(42, 2);
    if (Popup legend{"legend", button(canvas, key, "key", Look::quiet), key, 420})
      draw_legend(scene, legend.rest, clients, events);
    zoom = draw_axis_buttons(scene, ruler, view);
  }

  const std::size_t hidden = place_lanes(list, inside, view, large);
  draw_more_lanes(scene, ruler.cut_left(names_width - 20, 20), list, hidden, view);
  inside.cut_left(names_width);
  TimelineAxis axis = timeline_axis(scene, view, inside);
  if (axis.shows(scene.replay.step())) axis.cursor = axis.middle(scene.replay.step());
  draw_ruler(canvas, axis, ruler);
  draw_unknown_future(scene, axis, list);
  for (const TimelineLane& lane : list.lanes) {
    if (lane.box.height > 0 && lane.kind != LaneKind::caption)
      draw_timeline_lane(scene, axis, lane);
  }
  draw_hand_over_arrows(scene, axis, list);
  draw_timeline_markers(scene, axis);
  for (const TimelineLane& lane : list.lanes) {
    if (lane.box.height > 0 && lane.kind == LaneKind::caption)
      draw_timeline_lane(scene, axis, lane);
  }

  obey_timeline_mouse(scene, axis, ruler, view);
  if (zoom == 1) return;
  const StepIndex now = scene.replay.step();
  zoom_view(view, axis, zoom, axis.shows(now) ? axis.position(now) : axis.start + axis.span / 2);
}

// As a strip: every thread and client of a small example, and its first events.
Point timeline_wants(const Scene& scene) {
  const TimelineLanes list = timeline_lanes(scene);
  const std::size_t actors = list.leading();
  const std::size_t lanes =
      std::clamp<std::size_t>(std::max(actors, std::min<std::size_t>(list.lanes.size(), 3)), 2,
                              run_beside(scene) ? 10 : few_actors);
  return {900, 10 + ruler_height + 23 * static_cast<float>(lanes)};
}

}  // namespace

const PanelDescription timeline_panel{
    .title = "Timeline",
    .help =
        "The run from left to right, by time or by steps. A thread's lane shows when it was asleep "
        "in a wait, blocked in another call, or in a callback. An arrow is work handed to another "
        "thread's loop. A client's lane shows how long it waited for each reply, and an event's "
        "when it was pending, queued and running.\n\nClick or drag to go to a step. The wheel "
        "zooms, and dragging the numbers moves along. A pennant is a bookmark.",
    .draw = draw_timeline,
    .size_alone = Point{1000, 320},
    .slide_width = 2.4F,
    .wants = timeline_wants,
};

}  // namespace loopscope
