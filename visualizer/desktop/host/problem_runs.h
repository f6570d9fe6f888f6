// Compiles and runs made-up problems.
#pragma once

#include "course/problems/problem.h"

namespace loopscope {

// To its end, on the virtual clock.
Trace record_problem(const Problem& problem);

}  // namespace loopscope
