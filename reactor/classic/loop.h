// The parts of an iteration that are defined outside loop.cpp.
// In libevent: event.c.
#pragma once

#include <csignal>

#include "classic/base.h"
#include "support/time.h"

// These are older than signal events. A program's own handler sets
// event_gotsig, and the loop then calls event_sigcb. No public
// header has them, so a program declares them itself.
#pragma GCC visibility push(default)
extern "C" {
extern volatile std::sig_atomic_t event_gotsig;
extern int (*event_sigcb)();
}
#pragma GCC visibility pop

namespace loopscope {

// Returns how long the timers allow the back end to sleep.
Wait timeout_next(event_base& base);

// Activates every event whose deadline has come.
void timeout_process(event_base& base);

// Runs the callbacks of the most urgent queue that has any. At
// least one event must be active.
void event_process_active(event_base& base);

}  // namespace loopscope
