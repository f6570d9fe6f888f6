// Every change to the heap works the same way. One event is held
// aside, which leaves an empty slot, the hole. A parent or a child
// moves into the hole, so the hole moves up or down, until the
// event fits in it.
#include "support/min_heap.h"

#include <algorithm>

// Each engine's heap_element.h defines min_heap_idx(ev), the
// event's slot number. That is not_in_heap for an event outside the
// heap.
#include "heap_element.h"
#include "support/time.h"
#include "trace/trace.h"

namespace loopscope {
namespace {

// Returns true if `a` is due later than `b`, and false on a tie.
bool min_heap_elem_greater(const event& a, const event& b) {
  return a.ev_timeout > b.ev_timeout;
}

// Stores an event in a slot, and the slot's number in the event.
// With that number, deleting a timer needs no search.
void put(min_heap& heap, unsigned slot, event& ev) {
  heap.p[slot] = &ev;
  min_heap_idx(ev) = slot;
}

// Moves the hole up past every parent that is due after `ev`, and
// returns where it stops.
unsigned min_heap_shift_up_(min_heap& heap, unsigned hole,
                            const event& ev) {
  while (hole > 0) {
    const unsigned above = (hole - 1) / 2;
    event& parent = *heap.p[above];
    if (!min_heap_elem_greater(parent, ev)) {
      trace(Step::heap_parent_stays, parent, {}, above);
      break;
    }
    put(heap, hole, parent);
    trace(Step::heap_parent_moved, parent, above, hole);
    hole = above;
  }
  return hole;
}

// Returns the slot of the child that is due first, or of the right
// one on a tie. Only that child may move up, because it becomes the
// parent of the other.
unsigned earlier_child(const min_heap& heap, unsigned left) {
  const unsigned right = left + 1;
  if (right == heap.n) return left;
  const unsigned child =
      right - min_heap_elem_greater(*heap.p[right], *heap.p[left]);
  trace<-2, -1>(Step::heap_child_chosen, *heap.p[child], left,
                child);
  return child;
}

// Moves the hole down past every child that is due before `ev`,
// and returns where it stops.
unsigned min_heap_shift_down_(min_heap& heap, unsigned hole,
                              const event& ev) {
  const TraceFrame frame;
  while (2 * hole + 1 < heap.n) {
    const unsigned below = earlier_child(heap, 2 * hole + 1);
    event& child = *heap.p[below];
    if (!min_heap_elem_greater(ev, child)) {
      trace(Step::heap_child_stays, child, {}, below);
      break;
    }
    put(heap, hole, child);
    trace(Step::heap_child_moved, child, below, hole);
    hole = below;
  }
  return hole;
}

// Moves the hole up or down until `ev` fits, and puts `ev` there.
// At most one of the two directions is needed.
void settle(min_heap& heap, unsigned hole, event& ev) {
  const TraceFrame frame;
  unsigned slot = min_heap_shift_up_(heap, hole, ev);
  if (slot == hole) slot = min_heap_shift_down_(heap, hole, ev);
  put(heap, slot, ev);
  trace(Step::heap_settled, ev, {}, slot);
}

}  // namespace

// Grows the array to at least `size` slots. It doubles, so that it
// rarely has to grow. It never shrinks.
int min_heap_reserve(min_heap& heap, unsigned size) {
  if (size <= heap.a) return 0;
  const unsigned capacity = std::max(heap.a ? 2 * heap.a : 8, size);
  void* slots = mm_realloc(static_cast<void*>(heap.p),
                           capacity * sizeof(event*));
  if (!slots) return -1;
  heap.p = static_cast<event**>(slots);
  heap.a = capacity;
  trace(Step::heap_grown, base_of(heap), capacity);
  return 0;
}

// Adds an event. The array has no gaps, so the hole starts in a new
// slot at the end, and moves up.
int min_heap_push(min_heap& heap, event& ev) {
  const TraceFrame frame;
  if (min_heap_reserve(heap, heap.n + 1) == -1) return -1;
  const unsigned hole = heap.n++;
  trace(Step::heap_slot_opened, ev, {}, hole);
  const unsigned slot = min_heap_shift_up_(heap, hole, ev);
  put(heap, slot, ev);
  trace(Step::heap_pushed, ev, {}, slot);
  return 0;
}

// Removes an event, which leaves a hole. The array can shrink only
// at its end, so the last event leaves its slot and fills the hole.
int min_heap_erase(min_heap& heap, event& ev) {
  const TraceFrame frame;
  if (min_heap_idx(ev) == not_in_heap) return -1;
  const unsigned hole = min_heap_idx(ev);
  min_heap_idx(ev) = not_in_heap;
  trace(Step::heap_erased, ev, {}, hole);

  if (hole == heap.n - 1) {
    --heap.n;
    trace(Step::heap_shrunk, ev, {}, heap.n);
    return 0;
  }
  event& last = *heap.p[--heap.n];
  trace(Step::heap_last_lifted, last, {}, heap.n);
  settle(heap, hole, last);
  return 0;
}

// Moves an event to the slot for its new deadline. That takes one
// sift, where an erase and a push would take two.
int min_heap_adjust(min_heap& heap, event& ev) {
  const TraceFrame frame;
  if (min_heap_idx(ev) == not_in_heap)
    return min_heap_push(heap, ev);
  trace<1>(Step::heap_lifted, ev, {}, min_heap_idx(ev));
  settle(heap, min_heap_idx(ev), ev);
  return 0;
}

}  // namespace loopscope
