// The parts of an iteration that have files of their own. The
// namesakes are in event.c.
#pragma once

#include <csignal>

#include "classic/base.h"
#include "support/time.h"

// From before signal events existed: a program's own handler sets
// event_gotsig, and the loop then calls event_sigcb. They are in no
// public header, so programs declare them for themselves.
#pragma GCC visibility push(default)
extern "C" {
extern volatile std::sig_atomic_t event_gotsig;
extern int (*event_sigcb)();
}
#pragma GCC visibility pop

namespace loopscope {

// How long the back end may sleep, as far as timers are concerned.
Wait timeout_next(event_base& base);

// Activates every event whose deadline has come.
void timeout_process(event_base& base);

// Runs the callbacks of the most urgent queue that has any. At
// least one event must be active.
void event_process_active(event_base& base);

}  // namespace loopscope
