// Where a run departs from what is expected of it.
#pragma once

#include "course/exercise/expectation.h"

namespace loopscope {

struct Mismatch {
  StepIndex step = 0;
  std::string found;          // what the run shows instead
  bool only_ran_out = false;  // nothing was wrong yet when the run ended
};

// The trace has ended, and has at least one step.
std::optional<Mismatch> first_mismatch(const Expectation& check, const Trace& trace);

}  // namespace loopscope
