// What the timer heap needs to know about this engine's events.
#pragma once

#include <event.h>

namespace loopscope {

// The slot number of an event that is not in the heap.
inline constexpr unsigned not_in_heap = ~0U;

// Returns the field in which an event keeps its slot number.
inline unsigned& min_heap_idx(event& ev) {
  return ev.min_heap_idx;
}

}  // namespace loopscope
