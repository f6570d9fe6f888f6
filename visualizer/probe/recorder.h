// Writes entries to the channel, and holds the program still between steps. Everything here is safe
// in a signal handler and keeps errno.
#pragma once

#include <optional>
#include <string_view>

#include "probe/channel.h"
#include "reactor/trace/step.h"

namespace loopscope::probe {

inline constexpr auto relaxed = std::memory_order_relaxed;

// Null without loopscope. A forked child has one of its own, or none: see succession.h.
extern constinit Channel* channel;
extern constinit Settings settings;

struct ThreadSelf {
  std::optional<std::uint16_t> id;  // see own_number
  FrameId top = 0;
  std::uint64_t dispatcher = UINT64_MAX;  // the stack's depth at the latest call of a callback
  bool in_engine = false;                 // `top` is one of the engine's frames
  bool publishing = false;                // it has reserved an entry and not yet filled it
  bool about_to_wait = false;             // its latest steps announce a wait
  bool unflushed = false;                 // it printed part of a line
  bool surveyed = false;                  // only the engine has run since its latest survey
  bool engine_tells_of_wait = false;      // the engine's latest step says what it now waits for
  std::int64_t sleeps = 0;                // that the program has asked for
  std::int64_t reports = 0;               // the steps that the engine has taken on it
  std::int64_t holds = 0;                 // how often it has slept until the runner let it go on
  Time time_held = 0;                     // and for how long, in real time
};
extern constinit thread_local ThreadSelf self;

std::uint16_t new_thread_number();

// A thread that was made without the probe's knowledge, as jemalloc's and libc's own are, gets its
// number when it is first heard from.
inline std::uint16_t own_number() {
  if (!self.id) self.id = new_thread_number();
  return *self.id;
}

struct Facts {
  std::int64_t value = 0;
  std::int32_t index = 0;
  std::uint64_t event = 0;
  std::uint64_t base = 0;
};

// Records a step, pauses on it if it is the last one allowed, and then lets the outside act.
void take_step(Step step, FrameId frame, const Facts& facts = {});

// The same for a step that announces a wait of `limit`, or -1 for none.
void announce_wait(Step step, FrameId frame, const Facts& facts, Time limit);

// What follows the recording of a step.
void pause_and_act();

void note(Note kind, FrameId frame = 0, const Facts& facts = {});
// Records text for the next note. Signals must be blocked until that is written.
void record_text(std::string_view text);

// Writes an entry that was first written to another channel, with the thread and time it had.
void republish(const Message& message, FrameId frame);

// Waits, with the clock stopped, until the runner has given an answer after the one numbered.
void await_answer(std::uint32_t latest);

inline std::uint32_t steps_taken() {
  return channel ? steps_of(channel->cursor.load(std::memory_order_relaxed)) : 0;
}

// Whether some thread is waiting for the runner.
bool held_by_runner();

}  // namespace loopscope::probe
