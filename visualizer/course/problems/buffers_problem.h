// Bytes are put into an evbuffer and taken out: how many does it hold?
#pragma once

#include "course/problems/problem.h"
#include "course/problems/seeded_random.h"

namespace loopscope {

Problem buffers_problem(ProblemStyle style, SeededRandom& random);

}  // namespace loopscope
