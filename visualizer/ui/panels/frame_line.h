// Where a function that is waiting for a call to return has got to.
#pragma once

#include "trace/call_stack.h"

namespace loopscope {

// `frame` is on the call stack of `record`. The trace has only the first line of the engine's outer
// frames. For those, this is the function's one call of the next frame or, if it has no such call
// or several, the line of its own latest step.
SourceLine current_line(const Trace& trace, const Record& record, PlaceId frame);

}  // namespace loopscope
