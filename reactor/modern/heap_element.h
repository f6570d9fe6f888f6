// What the timer heap needs to know about this engine's events.
#pragma once

#include <event2/event_struct.h>

namespace loopscope {

// The slot number of an event that has none.
inline constexpr int not_in_heap = -1;

// Where an event keeps its slot number.
inline int& min_heap_idx(event& ev) {
  return ev.ev_timeout_pos.min_heap_idx;
}

}  // namespace loopscope
