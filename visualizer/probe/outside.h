// The program's side of outside actions. The runner carries them out, but only when the program
// asks, so that each falls between the same two steps on every run.
#pragma once

#include "probe/channel.h"
#include "probe/signal_set.h"

namespace loopscope::probe {

void act_after_step();
// `limit` is the length of the wait, or -1.
void act_before_wait(Time limit);
// For a program that lets virtual time pass without waiting.
void act_while_busy(bool look_at_clients = false);

struct Stir {
  bool acted = false;
  bool restarting = false;    // a handler with SA_RESTART ran
  bool interrupting = false;  // one without it did
};

// Does all that is due, timers included. Signals are blocked, and `mask` is the wait's own.
Stir act_in_wait(Occasion occasion, SignalSet mask, bool look_at_clients);

Time next_action();

// Runs the handlers of pending signals as a wait does, and tells whether the kernel gave EINTR.
bool admit_signals(SignalSet mask);

// Those of the signals that the program handles, by whether it asked for SA_RESTART.
struct Handlers {
  SignalSet restarting = 0;
  SignalSet interrupting = 0;
};
Handlers handlers_among(SignalSet signals);

}  // namespace loopscope::probe
