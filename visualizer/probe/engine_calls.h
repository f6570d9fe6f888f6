// The program's calls into the engine that are in progress on this thread. An exception, a longjmp
// or the thread's end can leave one without returning, and that is a step.
#pragma once

#include "probe/channel.h"
#include "reactor/trace/listener.h"

namespace loopscope::probe {

// `depth` is where the stack of the engine's function ends, and `caller` its return address.
void begin_engine_call(std::uint64_t depth, const void* caller);
void end_engine_call();

// Call it before each of the engine's steps. False if the step says that a callback has returned
// and it has not; the true step is then taken in its place.
bool follow_engine_call(const Report& report);

// Catches up with a longjmp since the last call, if there was one. `depth` is as above.
void notice_jumps(std::uint64_t depth);

}  // namespace loopscope::probe
