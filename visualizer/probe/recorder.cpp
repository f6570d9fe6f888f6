#include "probe/recorder.h"

#include <algorithm>
#include <cstring>

#include "probe/child.h"
#include "probe/clock.h"
#include "probe/output.h"
#include "probe/outside.h"
#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {

constinit Channel* channel = nullptr;
constinit Settings settings;
constinit thread_local ThreadSelf self;

namespace {

// A signal handler that interrupts the writing of an entry must not wait: the runner cannot read
// past the unfinished one. This much of the ring is kept for it.
constexpr std::uint32_t handlers_room = 4096;
constexpr std::uint32_t entries_per_wakeup = 8192;

constinit std::atomic<int> threads_held{0};
constinit std::atomic<Time> time_reached{-1};  // of the latest step at or after allowed_time

void set_publishing(bool publishing) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  self.publishing = publishing;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

// Time spent waiting for the runner is not the program's.
void hold_until(auto may_go_on) {
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  const Time began = system_time(CLOCK_MONOTONIC);
  ++threads_held;
  while (!may_go_on()) {
    const std::uint32_t seen = channel->to_program.rings;
    if (settings.managed()) stop_clock();
    channel->to_runner.ring();
    if (!may_go_on()) channel->to_program.wait(seen, never);
    ++self.holds;
    if (may_go_on()) start_clock();
  }
  self.time_held += system_time(CLOCK_MONOTONIC) - began;
  --threads_held;
}

bool has_room(std::uint64_t cursor, std::uint32_t spare) {
  // The count of consumed entries may be newer than the cursor.
  const auto used = static_cast<std::int32_t>(ticket_of(cursor) -
                                              channel->consumed.load(std::memory_order_acquire));
  return used < static_cast<std::int32_t>(ring_size - spare);
}

bool may_step(std::uint32_t steps) {
  return steps < channel->allowed.load(relaxed) &&
         time_reached.load(relaxed) < channel->allowed_time.load(relaxed);
}

bool may_write(std::uint64_t cursor, bool is_step) {
  return has_room(cursor, handlers_room) && (!is_step || may_step(steps_of(cursor)));
}

void hold_until_writable(bool is_step) {
  if (in_child) channel->closed = true;  // nobody will make room
  hold_until([is_step] { return channel->closed || may_write(channel->cursor, is_step); });
}

void wake_runner() {
  const ErrnoKept kept;
  channel->to_runner.ring();
}

// Returns how many steps there are now, or 0 if the entry is dropped. `make_message` is called once
// there is a place for it, since that may take a pause.
std::uint32_t publish(bool is_step, FrameId frame, auto make_message) {
  const bool interrupting = self.publishing;
  const std::uint64_t advance = one_ticket + (is_step ? 1 : 0);
  std::uint64_t cursor = 0;
  for (;; set_publishing(interrupting)) {
    if (channel->closed.load(relaxed)) return 0;
    cursor = channel->cursor.load(relaxed);
    if (!may_write(cursor, is_step)) {
      if (!interrupting) {
        hold_until_writable(is_step);
        continue;
      }
      if (!has_room(cursor, 0)) return 0;
    }
    set_publishing(true);
    if (channel->cursor.compare_exchange_weak(cursor, cursor + advance, relaxed)) break;
  }
  Entry& entry = channel->ring[ticket_of(cursor) % ring_size];
  const Message message = make_message();
  if (is_step && message.time >= channel->allowed_time.load(relaxed)) time_reached = message.time;
  entry.frame = frame;
  entry.message = message;
  entry.stamp.store(ticket_of(cursor) + 1, std::memory_order_release);
  set_publishing(interrupting);
  if (ticket_of(cursor) % entries_per_wakeup == 0) wake_runner();
  return steps_of(cursor + advance);
}

Message message_of(auto kind, const Facts& facts) {
  return {.kind = static_cast<std::uint16_t>(kind),
          .thread = own_number(),
          .index = facts.index,
          .value = facts.value,
          .event = facts.event,
          .base = facts.base,
          .time = step_time()};
}

void catch_up_with_output() {
  if (self.unflushed || channel->output_arrived.load(relaxed)) settle_output();
}

void record(Step step, FrameId frame, const Facts& facts) {
  survey_if_due();
  const std::uint32_t steps = publish(true, frame, [&] { return message_of(step, facts); });
  if (!may_step(steps) || steps >= channel->act_from.load(relaxed)) {
    pause_and_act();
  }
}

}  // namespace

std::uint16_t new_thread_number() {
  static constinit std::atomic<int> numbered{0};
  return static_cast<std::uint16_t>(std::min(++numbered, int{UINT16_MAX}));
}

void take_step(Step step, FrameId frame, const Facts& facts) {
  if (!channel) return;
  catch_up_with_output();
  record(step, frame, facts);
}

void announce_wait(Step step, FrameId frame, const Facts& facts, Time limit) {
  if (!channel) return;
  catch_up_with_output();
  act_before_wait(limit);
  self.about_to_wait = true;
  record(step, frame, facts);
}

void pause_and_act() {
  if (self.publishing) return;
  hold_until([] { return channel->closed || may_step(steps_taken()); });
  if (!self.about_to_wait) act_after_step();
}

void note(Note kind, FrameId frame, const Facts& facts) {
  if (channel) publish(false, frame, [&] { return message_of(kind, facts); });
}

void republish(const Message& message, FrameId frame) {
  publish(message.kind < step_names.size(), frame, [&] { return message; });
}

void record_text(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = std::min(text.size(), text_piece);
    std::array<std::uint64_t, 3> words{};
    std::memcpy(words.data(), text.data(), size);
    note(Note::text, 0,
         {static_cast<std::int64_t>(words[0]), static_cast<int>(size), words[1], words[2]});
    text.remove_prefix(size);
  }
}

void await_answer(std::uint32_t latest) {
  hold_until([latest] { return channel->answers != latest; });
}

bool held_by_runner() {
  return threads_held > 0;
}

}  // namespace loopscope::probe
