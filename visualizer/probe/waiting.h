// Every call that blocks comes down to this one wait, which runs on the program's clock and lets
// the outside act.
#pragma once

#include <poll.h>

#include <atomic>
#include <csignal>
#include <span>

#include "probe/channel.h"

namespace loopscope::probe {

// What a signal's handler does to the wait.
enum class OnSignal : std::uint8_t { interrupt, interrupt_unless_restarting, carry_on };

// Refers to a function that tries the call without blocking, and tells whether that settled it.
class Attempt {
 public:
  Attempt() = default;
  template <typename Function>
  explicit Attempt(const Function& function)
      : function_(&function),
        call_([](const void* held) -> bool { return (*static_cast<const Function*>(held))(); }) {}

  bool operator()() const { return call_ && call_(function_); }

 private:
  const void* function_ = nullptr;
  bool (*call_)(const void*) = nullptr;
};

struct Wait {
  Attempt attempt;
  std::span<pollfd> descriptors;  // when one is ready, it is worth trying again
  Time deadline = never;
  OnSignal on_signal = OnSignal::interrupt;
  const sigset_t* mask = nullptr;  // the signals blocked meanwhile; null for the thread's own
};

enum class Woke : std::uint8_t { ready, timed_out, interrupted };

Woke wait_for(const Wait& wait);

// Counts its thread among those that only another thread, or the outside, can wake.
class EndlessWait {
 public:
  explicit EndlessWait(bool endless = true) : endless_(endless) { count += endless_; }
  EndlessWait(const EndlessWait&) = delete;
  EndlessWait& operator=(const EndlessWait&) = delete;
  ~EndlessWait() { count -= endless_; }

  static inline constinit std::atomic<int> count{0};

 private:
  int endless_;
};

}  // namespace loopscope::probe
