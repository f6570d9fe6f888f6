// Some kinds of step, for code that must sort every step quickly.
// Asking is one load, where a switch would be several jumps.
#pragma once

#include <array>
#include <initializer_list>

#include "reactor/trace/step.h"

namespace loopscope {

class StepSet {
 public:
  constexpr StepSet(std::initializer_list<Step> steps) {
    for (const Step step : steps) members_[static_cast<std::size_t>(step)] = true;
  }

  [[nodiscard]] constexpr bool contains(Step step) const {
    return members_[static_cast<std::size_t>(step)];
  }

 private:
  std::array<bool, step_names.size()> members_{};
};

}  // namespace loopscope
