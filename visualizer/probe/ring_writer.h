// The program's end of the ring. It is inline, so that an ordinary step is recorded without a call.
#pragma once

#include <sys/single_threaded.h>

#include <algorithm>
#include <bit>

#include "probe/clock.h"
#include "probe/recorder.h"
#include "reactor/trace/listener.h"

namespace loopscope::probe {

// A signal handler that interrupts the writing of an entry must not wait: the runner cannot read
// past the unfinished one. This much of the ring is kept for it.
inline constexpr std::uint32_t handlers_room = 4096;
inline constexpr std::uint32_t entries_per_wakeup = 8192;

inline void set_publishing(bool publishing) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  self.publishing = publishing;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

// Fills the entry that was reserved when the cursor stood here. `facts` is a Facts or a Report.
[[gnu::always_inline]] inline void fill_entry(Channel& shared, std::uint64_t cursor, FrameId frame,
                                              std::uint16_t kind, const auto& facts) {
  const std::uint32_t ticket = ticket_of(cursor);
  Entry& entry = shared.ring[ticket % ring_size];
  fetch_ahead<Access::write>(entry);
  entry.frame = frame;
  Message& message = entry.message;
  message.kind = kind;
  message.thread = self.id;
  message.index = facts.index;
  message.value = facts.value;
  message.event = std::bit_cast<std::uint64_t>(facts.event);
  message.base = std::bit_cast<std::uint64_t>(facts.base);
  message.time = self.time;
  entry.stamp.store(ticket + 1, std::memory_order_release);
}

// Reads the time, and works out how far the thread can write with nothing else to do: no output to
// go first, no wait for room, and no bell to ring.
inline void look_around() {
  self.time = step_time();
  const Channel& shared = *channel;
  const std::uint32_t ticket = ticket_of(shared.cursor.load(std::memory_order_relaxed));
  const std::uint32_t bell = ticket + (-ticket % entries_per_wakeup);
  const std::uint32_t full =
      shared.consumed.load(std::memory_order_acquire) + ring_size - handlers_room;
  const bool output_waits = self.unflushed || shared.output_arrived.load(std::memory_order_relaxed);
  // The runner takes a step of its own when it acts on a program that it manages.
  self.writes_alone = __libc_single_threaded && !settings.managed();
  self.clear_until = output_waits ? 0 : std::min(bell, full) * one_ticket;
}

// A lone thread needs no locked instruction, only one that a signal cannot split.
inline bool try_to_move_cursor(Channel& shared, std::uint64_t from, std::uint64_t to) {
#ifdef __x86_64__
  if (self.writes_alone) [[likely]] {
    bool moved = false;
    asm volatile("cmpxchgq %3, %1" : "=@ccz"(moved), "+m"(shared.cursor), "+a"(from) : "r"(to));
    return moved;
  }
#endif
  return shared.cursor.compare_exchange_weak(from, to, std::memory_order_relaxed);
}

// Does what take_step does, if that is only to write an entry. Otherwise it returns false.
[[gnu::always_inline]] inline bool try_to_take_step(const Report& report, FrameId frame) {
  Channel& shared = *channel;
  std::uint64_t cursor = shared.cursor.load(relaxed);
  const std::uint64_t next = cursor + one_ticket + 1;
  if (cursor >= self.clear_until || steps_of(next) >= shared.allowed.load(relaxed) ||
      steps_of(next) >= shared.act_from.load(relaxed) || self.publishing) [[unlikely]] {
    return false;
  }
  set_publishing(true);
  const bool reserved = try_to_move_cursor(shared, cursor, next);
  if (reserved) [[likely]]
    fill_entry(shared, cursor, frame, static_cast<std::uint16_t>(report.step), report);
  set_publishing(false);
  return reserved;
}

}  // namespace loopscope::probe
