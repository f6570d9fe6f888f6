#pragma once

#include "course/queries/fact.h"

namespace loopscope {

// A fact about the measurements that the program has printed.
std::optional<Fact> take_plot_fact(Phrase& phrase);

}  // namespace loopscope
