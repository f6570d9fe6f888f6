#pragma once

#include <doctest/doctest.h>

#include <random>

#include "model/replay/replay.h"

namespace loopscope::testing {

// Jumping to a step, and going back from there, give the states that going forwards gave.
inline void require_seeking_agrees(const Trace& trace, unsigned seed) {
  std::vector<State> forwards;
  State state;
  for (const Record& record : trace.records) {
    apply(trace, record, state);
    forwards.push_back(state);
  }
  Replay replay(trace);
  std::mt19937 dice(seed);
  for (int jump = 0; jump < 100; ++jump) {
    const StepIndex target = 3 + dice() % (forwards.size() - 3);
    for (StepIndex back = 0; back <= 3; ++back) {
      replay.seek(target - back);
      REQUIRE(replay.state() == forwards[target - back]);
    }
  }
}

}  // namespace loopscope::testing
