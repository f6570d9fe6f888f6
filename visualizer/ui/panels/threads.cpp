// A lane for each thread that uses the base: who has the lock, who waits, and the wake-up.
#include <fmt/format.h>

#include <cmath>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float lane_pitch = 42;
constexpr StepIndex steps_shown = 120;

struct ThreadLane {
  ThreadId thread;
  LockUse use;
  Rect words;
  Rect track;
};

float x_of(const Scene& scene, Rect track, StepIndex step) {
  const auto age = static_cast<float>(std::min(scene.replay.step() + 1 - step, steps_shown));
  return track.right() - track.width * age / steps_shown;
}

std::string status_of(const Scene& scene, const ThreadLane& lane) {
  const ThreadsState& threads = scene.base().modern.threads;
  if (scene.state().ended) return "has ended";
  switch (lane.use) {
    case LockUse::holds: return "holds the lock";
    case LockUse::wants: return threads.lock_holder ? "waits for the lock" : "asks for the lock";
    case LockUse::awaits_callback: return "waits for a callback";
    case LockUse::none: break;
  }
  if (lane.thread == threads.loop_thread && scene.base().loop.asleep) return "asleep in the wait";
  const std::vector<ThreadState>& all = scene.state().threads;
  const bool calling =
      index_of(lane.thread) < all.size() && !all[index_of(lane.thread)].callbacks.empty();
  return calling ? "in a callback" : "outside the lock";
}

// This base's changes of the lock, up to the present step.
std::span<const LockChange> changes_so_far(const Scene& scene) {
  const std::vector<LockChange>& all = scene.replay.history().locks;
  const StepIndex now = scene.replay.step();
  return {std::ranges::lower_bound(all, now + 1 - std::min(now + 1, steps_shown), {},
                                   &LockChange::step),
          std::ranges::upper_bound(all, now, {}, &LockChange::step)};
}

void draw_past(Scene& scene, const ThreadLane& lane) {
  Canvas& canvas = scene.canvas;
  canvas.fill(lane.track, scene.theme().well, 3);
  // Backwards from the present, each change tells what the thread did before it.
  float until = lane.track.right();
  LockUse use = lane.use;
  const float one_step = lane.track.width / steps_shown;
  const auto draw_from = [&](float from) {
    const Rect span{from, lane.track.y, std::max(until - from, 2.0F), lane.track.height};
    if (use == LockUse::holds) canvas.fill(span, scene.theme().text, 2);
    // Asking for a free lock takes a step, but is no wait.
    if (use == LockUse::awaits_callback ||
        (use == LockUse::wants && until - from > 1.5F * one_step))
      canvas.dashed_outline(span, scene.theme().bad);
    until = from;
  };
  const auto changes = changes_so_far(scene);
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    const Record& record = scene.trace().records[change->step];
    if (record.thread != lane.thread || record.base != scene.base_id) continue;
    draw_from(x_of(scene, lane.track, change->step));
    use = change->before;
  }
  draw_from(lane.track.x);
}

void draw_wake_ups(Scene& scene, const std::vector<ThreadLane>& lanes) {
  const auto loop =
      std::ranges::find(lanes, scene.base().modern.threads.loop_thread, &ThreadLane::thread);
  if (loop == lanes.end()) return;
  const StepIndex now = scene.replay.step();
  for (StepIndex step = now + 1 - std::min(now + 1, steps_shown); step <= now; ++step) {
    const Record& record = scene.trace().records[step];
    const auto sender = std::ranges::find(lanes, record.thread, &ThreadLane::thread);
    if (record.kind != Step::notify_written || record.base != scene.base_id ||
        sender == lanes.end())
      continue;
    const float x = x_of(scene, loop->track, step);
    scene.canvas.arrow({x, sender->track.centre().y}, {x, loop->track.centre().y},
                       step == now ? scene.theme().accent : scene.theme().primary, 2);
  }
}

// Each label has a backing, so that a wake-up's arrow passes behind it.
void draw_words(Scene& scene, const ThreadLane& lane) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const auto write = [&](Rect box, const std::string& text, Face face, Colour ink) {
    canvas.fill(box.inset(0, 4), theme.card, 0);
    canvas.label(box, text, face, ink);
  };
  const bool loops = lane.thread == scene.base().modern.threads.loop_thread;
  const std::string name = thread_text(lane.thread) + (loops ? " (loop)" : "");
  const std::string status = status_of(scene, lane);
  Rect rest = lane.words;
  write(rest.cut_left(canvas.width(name, Face::small_bold), 6), name, Face::small_bold,
        lane.thread == scene.record().thread ? theme.accent : theme.text);
  write(rest.cut_right(std::min(canvas.width(status, Face::small), rest.width)), status,
        Face::small, lane.use == LockUse::none ? theme.muted : theme.text);
}

// The stations of a wake-up, with the one that it has reached filled in.
void draw_notification(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const ThreadsState& threads = scene.base().modern.threads;
  if (threads.th_notify == EventId::none || threads.th_notify_fd[0] < 0)
    return canvas.label(row, "Nothing can wake this loop.", Face::small, theme.muted);
  const bool moving = scene.record().kind == Step::notify_written;
  const Chip reader{threads.th_notify, Seat::fixed, scene.record().kind == Step::notify_drained};
  const Rect end = row.cut_right(chip_width(scene, reader) - 4, 14);
  const Rect flag = row.cut_left(canvas.width("pending", Face::small) + 12, 14);

  const bool pending = threads.is_notify_pending();
  canvas.box(flag, pending ? theme.text : theme.well, theme.border);
  canvas.label(flag, "pending", Face::small, pending ? theme.card : theme.muted, Align::centre);
  canvas.arrow(flag.right_middle(), row.left_middle(), theme.muted);
  canvas.box(row, theme.well, theme.faint, row.height / 2, 1.5F);
  canvas.arrow(row.right_middle(), end.left_middle(), theme.muted);
  draw_chip(scene, end, reader);

  Rect inside = row.inset(6, 3);
  Rect token = inside.cut_right(20);
  canvas.label(inside, fmt::format("fd {}", threads.th_notify_fd[0]), Face::mono_small,
               theme.muted);
  if (threads.wake_up != WakeUp::written) return;
  if (moving) token.x = std::lerp(flag.x, token.x, scene.motion.progress());
  canvas.fill(token, moving ? theme.accent : theme.text, 4);
  canvas.label(token, "1", Face::mono_small, theme.card, Align::centre);
}

void draw_threads(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  Rect inside = panel_card(canvas, box, threads_panel.heading(scene, "th_base_lock"));
  const ThreadsState& threads = scene.base().modern.threads;
  if (!threads.has_lock)
    return empty_note(canvas, inside,
                      "There is no lock. Without one, only one thread may use a base.");
  draw_notification(scene, inside.cut_bottom(chip_height + 2, 4).with_height(chip_height));

  ScrollArea area("lanes", inside);
  std::vector<ThreadLane> lanes;
  for (const auto& [thread, use] : threads.lanes) {
    Rect row = area.rest.cut_top(lane_pitch);
    if (scene.just_moved && thread == scene.record().thread) area.reveal(row);
    // The first two tracks face each other, which leaves a wake-up's arrow in the clear.
    const bool first = lanes.empty();
    const Rect words = first ? row.cut_top(22) : row.cut_bottom(22);
    const Rect track = first ? row.cut_top(14) : row.cut_bottom(14);
    draw_past(scene, lanes.emplace_back(ThreadLane{thread, use, words, track.inset(1, 0)}));
  }
  draw_wake_ups(scene, lanes);
  for (const ThreadLane& lane : lanes) draw_words(scene, lane);
}

}  // namespace

const PanelDescription threads_panel{
    .title = "Threads",
    .help =
        "Each lane is one thread's recent past, with the present on the right. A solid bar is "
        "holding the base's lock, a dashed one is waiting: for the lock, or for a callback to end. "
        "The loop lets go of the lock only to sleep and to run a callback.\n\nA thread that "
        "changes what the sleeping loop should wait for must wake it. It sets is_notify_pending "
        "and writes to th_notify_fd, which the loop watches with its own event, th_notify. An "
        "arrow between lanes is such a wake-up.",
    .draw = draw_threads,
    .size_alone = Point{520, 320},
    .topic = Topic::threads,
    .modern_only = true,
    .column = ColumnPlace{.height = 166,
                          .in_use = [](const History& run) { return run.saw(Step::lock_created); }},
    .slide_width = 1,
};

}  // namespace loopscope
