// What loopscope was started with. A program that the user names gets the same, as it would if the
// shell had started it.
#pragma once

#include <set>

#include "runner/supervisor/signal_state.h"

namespace loopscope {

struct Inheritance {
  std::set<int> descriptors;
  supervisor::SignalState signals;

  [[nodiscard]] bool ignores(int signal) const {
    return (signals.ignored & supervisor::SignalState::bit_of(signal)) != 0;
  }
};

const Inheritance& inheritance();

// Closes loopscope's own copies, but for stdin, stdout and stderr. Whoever is at the other end of
// one can then see the program close it.
void give_up_inherited_descriptors();

std::set<int> open_descriptors();

}  // namespace loopscope
