// A program looks at its buffers far too often for each look to be a step. This keeps the looks
// that tell something, and notices a program that waits for a buffer to change.
#pragma once

#include "reactor/trace/listener.h"

namespace loopscope::probe {

// Is shown every report. Returns whether it is to be a step.
bool follow_askings(const Report& report);

}  // namespace loopscope::probe
