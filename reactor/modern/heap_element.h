// What the timer heap needs to know about this engine's events.
#pragma once

#include <event2/event_struct.h>

namespace loopscope {

// The heap index of an event that is not in the heap.
inline constexpr int not_in_heap = -1;

// Returns the field that holds the event's heap index.
inline int& min_heap_idx(event& ev) {
  return ev.ev_timeout_pos.min_heap_idx;
}

}  // namespace loopscope
