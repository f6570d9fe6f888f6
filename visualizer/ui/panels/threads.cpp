// Every thread beside every base: who runs which loop, who has its lock, and what is handed over.
#include <fmt/format.h>

#include <cmath>

#include "trace/words.h"
#include "ui/panels/loop.h"
#include "ui/panels/panels.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float thread_row_height = 54;
constexpr float least_thread_row_height = 42;
constexpr float notification_height = chip_height + 6;
constexpr StepIndex hand_over_memory = 200;  // how many steps its arrow stays
constexpr Micros hand_over_time{20'000};     // and how long
constexpr std::size_t few_thread_rows = 4;

// A base is in the row of the thread that runs it.
struct ThreadRow {
  std::optional<ThreadId> thread;
  BaseId base = BaseId::none;
  Rect thread_box;
  Rect base_box;
};

std::vector<ThreadRow> thread_rows(const Scene& scene) {
  const LaneHistory& lanes = scene.replay.lanes();
  const StepIndex now = scene.replay.step();
  std::vector<ThreadRow> rows;
  for (std::size_t index = 0; index < lanes.threads.size(); ++index) {
    const auto thread = static_cast<ThreadId>(index);
    const ThreadStretch* stretch = lanes.stretch_at(thread, now);
    const bool long_gone = stretch != nullptr && stretch->doing == Doing::ended &&
                           stretch->step + hand_over_memory < now;
    if (stretch != nullptr && !long_gone) rows.push_back({thread});
  }
  std::vector<BaseId> unplaced;
  for (std::size_t index = 1; index < scene.state().bases.size(); ++index) {
    const auto base = static_cast<BaseId>(index);
    if (scene.state().base(base).life != Life::alive) continue;
    const auto row = std::ranges::find(rows, lanes.loop_thread(base, now), &ThreadRow::thread);
    if (row != rows.end() && row->base == BaseId::none) {
      row->base = base;
    } else {
      unplaced.push_back(base);
    }
  }
  for (const BaseId base : unplaced) {
    const auto row = std::ranges::find(rows, BaseId::none, &ThreadRow::base);
    (row == rows.end() ? rows.emplace_back() : *row).base = base;
  }
  return rows;
}

LockUse lock_use(const Scene& scene, BaseId base, ThreadId thread) {
  const std::map<ThreadId, LockUse>& uses = scene.state().base(base).modern.threads.lanes;
  const auto use = uses.find(thread);
  return use == uses.end() || scene.state().ended ? LockUse::none : use->second;
}

// Of many threads, those that have nothing to do with a loop just now. Returns how many there were.
std::size_t drop_bystanders(const Scene& scene, std::vector<ThreadRow>& rows,
                            const HandOver* given) {
  if (rows.size() <= few_thread_rows) return 0;
  const std::vector<ThreadRow> all = rows;
  return std::erase_if(rows, [&](const ThreadRow& row) {
    return row.base == BaseId::none && row.thread != scene.record().thread &&
           (given == nullptr || row.thread != given->from) &&
           std::ranges::all_of(all, [&](const ThreadRow& other) {
             return lock_use(scene, other.base, *row.thread) == LockUse::none;
           });
  });
}

void draw_thread_box(Scene& scene, Rect box, ThreadId thread, const std::vector<ThreadRow>& rows) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const ThreadStretch& stretch = *scene.replay.lanes().stretch_at(thread, scene.replay.step());
  std::vector<std::string> status = stretch_wordings(scene.replay, stretch);
  if (stretch.doing == Doing::callback) status = {"in a callback", "callback"};
  for (const ThreadRow& row : rows) {
    const LockUse use = lock_use(scene, row.base, thread);
    if (use == LockUse::holds) status = {"holds the lock", "has lock"};
    if (use == LockUse::wants && stretch.doing != Doing::blocked)
      status = {"asks for the lock", "asks for lock"};
  }
  const bool ended = scene.state().ended || stretch.doing == Doing::ended;
  if (ended) status = {"has ended"};

  const bool stepping = !ended && thread == scene.record().thread;
  const bool blocked = !ended && stretch.doing == Doing::blocked;
  const bool asleep = !ended && stretch.doing == Doing::asleep;
  canvas.box(box,
             blocked  ? theme.bad_wash
             : asleep ? theme.primary_wash
                      : theme.card,
             stepping  ? theme.accent
             : blocked ? theme.bad
                       : theme.faint,
             8, stepping ? 2.5F : 1);
  Rect words = box.inset(gap, (box.height - 40) / 2);
  canvas.label(words.cut_top(words.height / 2), thread_name(thread), Face::small_bold,
               ended ? theme.muted : theme.text);
  canvas.label_that_fits(words, status, Face::small, blocked ? theme.bad : theme.muted);
}

void draw_padlock(Canvas& canvas, Point centre, bool held) {
  const Colour ink = held ? canvas.theme.text : canvas.theme.faint;
  canvas.outline(Rect::around(centre + Point{held ? 0.0F : 5.0F, -4}, 8, 11), ink, 4, 1.5F);
  canvas.box(Rect::around(centre + Point{0, 3}, 13, 9), held ? ink : canvas.theme.well, ink, 2);
}

void draw_base_box(Scene& scene, Rect box, BaseId id) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const BaseState& base = scene.state().base(id);
  canvas.box(box, theme.well, id == scene.base_id ? theme.text : theme.border, 8);
  Rect words = box.inset(6, box.height < 48 ? 0 : 3);
  if (words.width > 130) draw_loop_icon(scene, words.cut_left(44, 6).centre(), 17, base.loop);
  Rect title = words.cut_top(words.height / 2 - 1);
  const ThreadsState& threads = base.modern.threads;
  if (threads.has_lock)
    draw_padlock(canvas, title.cut_right(20).centre(), threads.lock_holder.has_value());
  canvas.label(title, fmt::format("base {}", index_of(id)), Face::small_bold, theme.text);

  const std::optional<ThreadId> thread = scene.replay.lanes().loop_thread(id, scene.replay.step());
  if (base.loop.depth == 0 || scene.state().ended || !thread)
    return canvas.label(words, "not looping", Face::small, theme.muted);
  if (const std::optional<RunningCallback> call = running_callback(scene, id)) {
    const Chip chip{.event = call->event, .named_at = call->entered};
    draw_chip(scene, words.cut_left(std::min(chip_width(scene, chip), words.width)).inset(0, 1),
              chip);
    return;
  }
  canvas.label(words, base.loop.asleep ? "waiting" : "looping", Face::small, theme.muted);
}

// A thick line for running the loop, a thin one for holding the lock, a dashed one for wanting it.
void draw_thread_links(Scene& scene, const ThreadRow& from, const std::vector<ThreadRow>& rows) {
  const Theme& theme = scene.theme();
  for (const ThreadRow& to : rows) {
    if (to.base == BaseId::none || scene.state().ended) continue;
    const Point start = from.thread_box.right_middle();
    const Point end = to.base_box.left_middle();
    if (scene.state().base(to.base).loop.depth > 0 &&
        scene.replay.lanes().loop_thread(to.base, scene.replay.step()) == from.thread) {
      scene.canvas.line(start, end, theme.faint, 6);
    }
    const LockUse use = lock_use(scene, to.base, *from.thread);
    const Point below{0, start.y < end.y ? -6.0F : 12.0F};
    if (use == LockUse::holds) {
      scene.canvas.line(start + below, end + below, theme.text, 2);
      draw_padlock(scene.canvas, start + (end - start) * 0.2F + below, true);
    } else if (use != LockUse::none) {
      scene.canvas.dashed_line(start + below, end + below, theme.bad, 2);
    }
  }
}

const HandOver* recent_hand_over(const Scene& scene) {
  const std::vector<HandOver>& all = scene.replay.lanes().hand_overs;
  const auto after = std::ranges::upper_bound(all, scene.replay.step(), {}, &HandOver::step);
  if (after == all.begin()) return nullptr;
  const HandOver& latest = *std::prev(after);
  const bool recent =
      latest.step + hand_over_memory >= scene.replay.step() &&
      scene.state().time - scene.trace().records[latest.step].time() <= hand_over_time;
  return recent ? &latest : nullptr;
}

void draw_hand_over(Scene& scene, const HandOver& given, const std::vector<ThreadRow>& rows) {
  Canvas& canvas = scene.canvas;
  const auto from = std::ranges::find(rows, std::optional(given.from), &ThreadRow::thread);
  const auto to = std::ranges::find(rows, given.base, &ThreadRow::base);
  if (from == rows.end() || to == rows.end()) return;
  const bool fresh = given.step == scene.replay.step();
  const Colour ink = fresh ? scene.theme().accent : scene.theme().primary;
  const Point start = from->thread_box.right_middle() - Point{0, 19};
  const Point end = to->base_box.left_middle() - Point{0, 19};
  canvas.arrow(start, end, ink, 3);

  const std::string text = hand_over_text(scene.trace(), given);
  const float wide = canvas.width(text, Face::small_bold) + 14;
  const Point at = start + (end - start) * (fresh ? scene.motion.progress() : 1) * 0.55F;
  if (wide > end.x - start.x - 8) return canvas.disc(at, 6, ink);
  canvas.fill(Rect::around(at, wide, 24), ink, 12);
  canvas.label(Rect::around(at, wide, 24), text, Face::small_bold, scene.theme().card,
               Align::centre);
}

void draw_hand_over_caption(Scene& scene, Rect row, const HandOver& given) {
  const std::string what = hand_over_text(scene.trace(), given);
  const std::string route =
      fmt::format("{} → base {}: {}", thread_name(given.from), index_of(given.base), what);
  const bool fresh = given.step == scene.replay.step();
  const std::string when = fresh ? "Now" : fmt::format("At step {}", given.step);
  scene.canvas.label_that_fits(row, std::array{when + ", " + route, route, what}, Face::small,
                               fresh ? scene.theme().accent : scene.theme().primary);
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
  const bool has_lock = scene.base().modern.threads.has_lock;
  const HandOver* given = recent_hand_over(scene);
  PanelHeading heading = threads_panel.heading(scene, has_lock ? "th_base_lock" : "");
  heading.lit = heading.lit || (given != nullptr && given->step == scene.replay.step());
  Rect inside = panel_card(canvas, box, heading);
  std::vector<ThreadRow> rows = thread_rows(scene);
  const std::size_t bystanders = drop_bystanders(scene, rows, given);
  if (has_lock && scene.base().life == Life::alive && !scene.state().ended)
    draw_notification(scene, inside.cut_bottom(notification_height).with_height(chip_height));
  const auto count = static_cast<float>(std::max<std::size_t>(rows.size(), 1));
  const float spare = inside.height - count * (least_thread_row_height + 3);
  const bool caption_would_cut_a_row = spare >= 0 && spare < 22;
  if (inside.height >= 2 * thread_row_height + 30 && !caption_would_cut_a_row) {
    const Rect caption = inside.cut_bottom(22);
    if (given != nullptr) draw_hand_over_caption(scene, caption, *given);
  }
  if (bystanders > 0) {
    canvas.label(inside.cut_bottom(22),
                 fmt::format("+ {} with no loop",
                             count_text(static_cast<std::int64_t>(bystanders), "thread")),
                 Face::small, scene.theme().muted);
  }

  const float share = std::floor(inside.height / count);
  const float high = std::clamp(share - 3, least_thread_row_height, thread_row_height);
  const float spacing = std::clamp(share - high, 3.0F, 34.0F);
  ScrollArea area("threads", inside);
  const float between = std::clamp(area.rest.width - 340, 28.0F, 190.0F);
  const bool has_bases =
      std::ranges::any_of(rows, [](const ThreadRow& row) { return row.base != BaseId::none; });
  const float wide = std::min((area.rest.width - between) / 2 - 2, 240.0F);
  for (ThreadRow& row : rows) {
    const Rect whole = area.rest.cut_top(high + spacing).with_height(high - 2);
    Rect parts = Rect::around(whole.centre(), 2 * wide + between, whole.height);
    row.thread_box = has_bases ? parts.cut_left(wide, between) : parts;
    row.base_box = parts;
    if (scene.just_moved && row.thread == scene.record().thread) area.reveal(whole);
  }
  for (const ThreadRow& row : rows) {
    if (!Canvas::visible(row.thread_box)) continue;
    if (row.thread) {
      draw_thread_links(scene, row, rows);
      draw_thread_box(scene, row.thread_box, *row.thread, rows);
    }
    if (row.base != BaseId::none) draw_base_box(scene, row.base_box, row.base);
  }
  if (given != nullptr) draw_hand_over(scene, *given, rows);
}

Point threads_wants(const Scene& scene) {
  std::vector<ThreadRow> shown = thread_rows(scene);
  const float note = drop_bystanders(scene, shown, nullptr) > 0 ? 22 : 0;
  const auto rows = static_cast<float>(std::clamp<std::size_t>(shown.size(), 2, 8));
  return {500, 66 + note + rows * (thread_row_height + 8) +
                   (scene.base().modern.threads.has_lock ? notification_height : 0)};
}

}  // namespace

const PanelDescription threads_panel{
    .title = "Threads and bases",
    .help =
        "Each thread that has taken a step, and each base. A thick line joins a thread to the loop "
        "that it runs. A line with a padlock is holding that base's lock, and a dashed one is "
        "waiting for it. An arrow is the latest work that a thread handed to another's loop.\n\nA "
        "thread that changes what a sleeping loop should wait for must wake it. In 2.1 it sets "
        "is_notify_pending and writes to th_notify_fd, which the loop watches with its own event, "
        "th_notify.",
    .draw = draw_threads,
    .size_alone = Point{560, 320},
    .topic = Topic::threads,
    .column = ColumnPlace{.height = 190,
                          .in_use =
                              [](const History& run) {
                                return run.saw(Step::lock_created) || run.saw(Step::thread_created);
                              }},
    .slide_width = 1.2F,
    .wants = threads_wants,
};

}  // namespace loopscope
