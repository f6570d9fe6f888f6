// The slots past heap.n still point at events, so to read one usually does no harm that shows.
#pragma once

#include <vector>

#include "support/min_heap.h"

namespace loopscope::lab {

// From now on, to follow one of them breaks a rule. Returns what they held.
std::vector<event*> guard_spare_slots(min_heap& heap);
void restore_spare_slots(min_heap& heap, const std::vector<event*>& held);

}  // namespace loopscope::lab
