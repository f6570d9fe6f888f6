// Notices when the memory of an event is gone, so that the next event at its address is another.
#pragma once

#include <cstdint>

namespace loopscope::probe {

// Call it just before an event is set up.
void watch_event(std::uint64_t event);
void unwatch_event(std::uint64_t event);

}  // namespace loopscope::probe
