#include "probe/recorder.h"

#include <algorithm>
#include <cstring>

#include "probe/clock.h"
#include "probe/output.h"
#include "probe/outside.h"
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

void set_publishing(bool publishing) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  self.publishing = publishing;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

void fill_entry(std::uint32_t ticket, FrameId frame, std::uint16_t kind, const Facts& facts) {
  Entry& entry = channel->ring[ticket % ring_size];
  entry.frame = frame;
  entry.message = {kind, self.id, facts.index, facts.value, facts.event, facts.base, step_time()};
  entry.stamp.store(ticket + 1, std::memory_order_release);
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

bool may_write(std::uint64_t cursor, bool is_step) {
  return has_room(cursor, handlers_room) &&
         (!is_step || steps_of(cursor) < channel->allowed.load(relaxed));
}

void hold_until_writable(bool is_step) {
  hold_until([is_step] { return may_write(channel->cursor, is_step); });
}

void wake_runner() {
  const ErrnoKept kept;
  channel->to_runner.ring();
}

// Returns how many steps there are now.
std::uint32_t publish(std::uint16_t kind, bool is_step, FrameId frame, const Facts& facts) {
  const bool interrupting = self.publishing;
  const std::uint64_t advance = one_ticket + (is_step ? 1 : 0);
  std::uint64_t cursor = 0;
  for (;; set_publishing(interrupting)) {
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
  fill_entry(ticket_of(cursor), frame, kind, facts);
  set_publishing(interrupting);
  if (ticket_of(cursor) % entries_per_wakeup == 0) wake_runner();
  return steps_of(cursor + advance);
}

void catch_up_with_output() {
  if (self.unflushed || channel->output_arrived.load(relaxed)) settle_output();
}

void record(Step step, FrameId frame, const Facts& facts) {
  const std::uint32_t steps = publish(static_cast<std::uint16_t>(step), true, frame, facts);
  if (steps >= channel->allowed.load(relaxed) || steps >= channel->act_from.load(relaxed)) {
    pause_and_act();
  }
}

}  // namespace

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
  hold_until([] { return steps_taken() < channel->allowed; });
  if (!self.about_to_wait) act_after_step();
}

void note(Note kind, FrameId frame, const Facts& facts) {
  if (channel) publish(static_cast<std::uint16_t>(kind), false, frame, facts);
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
