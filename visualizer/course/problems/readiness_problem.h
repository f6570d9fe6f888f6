// Bytes reach a socket, and a callback reads a few at a time: what does each read return?
#pragma once

#include "course/problems/problem.h"
#include "course/problems/seeded_random.h"

namespace loopscope {

Problem readiness_problem(ProblemStyle style, SeededRandom& random);

}  // namespace loopscope
