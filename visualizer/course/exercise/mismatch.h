// Where a run departs from what is expected of it.
#pragma once

#include <set>

#include "course/exercise/exercise.h"

namespace loopscope {

struct Mismatch {
  StepIndex step = 0;
  std::string found;          // what the run shows instead
  bool only_ran_out = false;  // nothing was wrong yet when the run ended
};

struct Examination {
  std::optional<Mismatch> mismatch;  // the first
  StepIndex done_at = 0;             // without one: the step by which all that is asked was seen
};

// The trace has ended, and has at least one step. `functions` are those of the exercise's watched
// functions that the answer has.
Examination examine(const Exercise& exercise, const Expectation& check, const Trace& trace,
                    const std::set<std::string>& functions);

}  // namespace loopscope
