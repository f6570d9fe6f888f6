// Makes a step of each of the program's calls on a descriptor. All of these keep errno.
#pragma once

#include "probe/channel.h"
#include "trace/io_call.h"

namespace loopscope::probe {

// `returned` is as libc gives it, with errno still set.
IoCall call_with(IoFunction function, std::int64_t asked, long returned);

// Call it once the call has returned. The engine's own calls are only observed.
void report_io_call(int descriptor, IoCall call, const void* caller);
// For a call that is a step of another kind, which comes next.
void observe_io_call(int descriptor, IoCall call);

}  // namespace loopscope::probe
