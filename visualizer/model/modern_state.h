// The parts of the state that only the modern engine has.
#pragma once

namespace loopscope {

struct ModernEventState {
  bool operator==(const ModernEventState&) const = default;
};

struct ModernBaseState {
  bool operator==(const ModernBaseState&) const = default;
};

}  // namespace loopscope
