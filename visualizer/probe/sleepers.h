// Under the virtual clock, a thread that the kernel has put to sleep must not keep the turn. The
// runner sees it in /proc and sends a signal, whose handler waits on the program's clock instead,
// makes the call again and gives the thread its result.
#pragma once

namespace loopscope::probe {

// Does nothing unless the calling thread takes turns.
void catch_nudges();

// The thread is in a call whose blocking is a step already.
extern constinit thread_local bool blocking_is_announced;

}  // namespace loopscope::probe
