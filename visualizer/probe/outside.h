// The program's side of outside actions. The runner carries them out, but only when the program
// asks, so that each falls between the same two steps on every run.
#pragma once

#include <csignal>

#include "probe/channel.h"

namespace loopscope::probe {

void act_after_step();
// `limit` is the length of the wait, or -1.
void act_before_wait(Time limit);
// For a program that lets virtual time pass without waiting.
void act_while_busy();

struct Stir {
  bool acted = false;
  int handled_signal = 0;  // the latest one whose handler ran
};

// Does all that is due, timers included. Signals are blocked, and `mask` is the wait's own.
Stir act_in_wait(Occasion occasion, const sigset_t& mask, bool look_at_clients);

Time next_action();

// Runs the handlers of pending signals as a wait does, and tells whether the kernel gave EINTR.
bool admit_signals(const sigset_t& mask);

}  // namespace loopscope::probe
