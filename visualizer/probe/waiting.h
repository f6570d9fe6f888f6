// Every call that blocks comes down to this one wait, which runs on the program's clock and lets
// the outside act.
#pragma once

#include <poll.h>

#include <atomic>
#include <csignal>
#include <optional>
#include <span>

#include "probe/channel.h"
#include "probe/system.h"

namespace loopscope::probe {

// What a signal's handler does to the wait.
enum class OnSignal : std::uint8_t { interrupt, interrupt_unless_restarting, carry_on };

// Tries the call without blocking, and tells whether that settled it.
using Attempt = FunctionRef<bool>;

struct Wait {
  Attempt attempt;
  std::span<pollfd> descriptors;  // when one is ready, it is worth trying again
  Time deadline = never;
  OnSignal on_signal = OnSignal::interrupt;
  std::optional<SignalSet> mask;  // the signals blocked meanwhile, if not the thread's own
  bool cancellable = true;
  // It may be for a child process, which is then given all the real time that it needs.
  bool patient = false;
};

enum class Woke : std::uint8_t { ready, timed_out, interrupted };

Woke wait_for(const Wait& wait);

// Counts its thread among those that only another thread, or the outside, can wake.
class EndlessWait {
 public:
  explicit EndlessWait(bool endless = true) : leaving_(Uncount{endless}) { count += endless; }

  static inline constinit std::atomic<int> count{0};

 private:
  struct Uncount {
    bool endless;
    void operator()() const { count -= endless; }
  };
  OnLeaving<Uncount> leaving_;
};

}  // namespace loopscope::probe
