// The parts of the loop that have files of their own. libevent has
// them all in event.c.
#pragma once

#include "modern/internal/event_base.h"

namespace loopscope {

// Runs the callbacks of the most urgent queue that has any. Gives
// how many of the program's ran, or -1 after a loopbreak.
int event_process_active(event_base& base);

// Runs one entry that has just left its queue, in the way that its
// evcb_closure names. The lock is released around the callback.
void run_closure(event_base& base, event_callback& evcb);

// The callback of the timer that event_base_loopexit sets.
void event_loopexit_cb(int fd, short what, void* arg);

}  // namespace loopscope
