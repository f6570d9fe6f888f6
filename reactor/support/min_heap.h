// The timer heap. The loop only ever asks one thing about timers:
// which is due first? A binary min-heap answers at once, and adds
// or removes a timer in a number of moves that grows only with the
// logarithm of their count.
//
// It is a tree stored in an array. The children of slot i are slots
// 2i+1 and 2i+2, and no child is due before its parent, so slot 0
// holds the earliest deadline. Nothing else is in order: equal
// deadlines do not come out first in, first out.
//
// In libevent: min_heap.h (1.4) or minheap-internal.h (2.1).
#pragma once

#include "support/memory.h"

struct event;

namespace loopscope {

// It must be a member of a base, to show its steps with that base.
struct min_heap {
  event** p = nullptr;  // the slots; the events are not owned
  unsigned n = 0;       // how many are in use
  unsigned a = 0;       // how many are allocated

  min_heap() = default;
  min_heap(const min_heap&) = delete;
  min_heap& operator=(const min_heap&) = delete;
  ~min_heap() { mm_free(static_cast<void*>(p)); }
};

// Returns the event with the earliest deadline, or null.
inline event* min_heap_top(const min_heap& heap) {
  return heap.n ? heap.p[0] : nullptr;
}

// Makes room for `size` events. Returns 0, or -1 without memory.
int min_heap_reserve(min_heap& heap, unsigned size);

// Adds an event by its ev_timeout. Returns 0, or -1 without memory.
int min_heap_push(min_heap& heap, event& ev);

// Removes an event. Returns 0, or -1 if it is not in the heap.
int min_heap_erase(min_heap& heap, event& ev);

// Moves an event whose ev_timeout has changed to its new slot, or
// pushes it if it is not in the heap. Only 2.1 has this.
int min_heap_adjust(min_heap& heap, event& ev);

}  // namespace loopscope
