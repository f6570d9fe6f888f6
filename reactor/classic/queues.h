// An event can be in three places at once: the heap, eventqueue and
// an active queue. Each has a bit in ev_flags, and each counts in
// event_count. Only the two event_queue_ functions insert and
// remove, so the three always agree. In libevent: event.c.
//
// They are inline because `queue` is always a constant: the
// compiler keeps only the branch that each caller needs.
#pragma once

#include <algorithm>

#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {

// Returns the number of the event's active queue. Its ev_pri may be
// too large, if it was set when there were more priorities.
// libevent would then index past the end of the array.
inline int queue_index(const event_base& base, const event& ev) {
  return std::clamp(ev.ev_pri, 0, base.nactivequeues - 1);
}

// Appends the event to its active queue, so that events of equal
// priority run in the order of their activation.
inline void join_active(event_base& base, event& ev) {
  ++base.event_count_active;
  trace(Step::active_count_raised, ev, base.event_count_active);
  const int index = queue_index(base, ev);
  trace_if<-1>(index != ev.ev_pri, Step::priority_clamped, ev,
               ev.ev_pri, index);
  base.activequeues[index].insert_tail(ev);
  trace(Step::activated, ev, {}, index);
}

// Removes the event from its active queue. That needs no search.
inline void leave_active(event_base& base, event& ev) {
  --base.event_count_active;
  trace(Step::active_count_lowered, ev, base.event_count_active);
  const int index = queue_index(base, ev);
  base.activequeues[index].remove(ev);
  trace(Step::deactivated, ev, {}, index);
}

// Puts an event in one place, sets its bit and counts it. `queue`
// is EVLIST_TIMEOUT, EVLIST_INSERTED or EVLIST_ACTIVE.
[[gnu::always_inline]] inline void event_queue_insert(
    event_base& base, event& ev, int queue) {
  const TraceFrame frame;
  if (ev.ev_flags & queue) {
    // An event has one link for each list, so it can join only
    // once.
    if (queue == EVLIST_ACTIVE) return;
    event_errx(1, "event is already on queue %#x", queue);
  }
  // The library's own events must not keep the loop running.
  if (!(ev.ev_flags & EVLIST_INTERNAL)) {
    ++base.event_count;
    trace(Step::event_count_raised, ev, base.event_count);
  }
  ev.ev_flags |= queue;
  trace(Step::flag_set, ev, ev.ev_flags, queue);

  if (queue == EVLIST_TIMEOUT) {
    min_heap_push(base.timeheap, ev);  // the slot was reserved
  } else if (queue == EVLIST_ACTIVE) {
    join_active(base, ev);
  } else {
    base.eventqueue.insert_tail(ev);
    trace(Step::eventqueue_joined, ev);
  }
}

// Undoes event_queue_insert. The event must be in that place.
[[gnu::always_inline]] inline void event_queue_remove(
    event_base& base, event& ev, int queue) {
  const TraceFrame frame;
  if (!(ev.ev_flags & queue))
    event_errx(1, "event is not on queue %#x", queue);
  if (!(ev.ev_flags & EVLIST_INTERNAL)) {
    --base.event_count;
    trace(Step::event_count_lowered, ev, base.event_count);
  }
  ev.ev_flags &= ~queue;
  trace(Step::flag_cleared, ev, ev.ev_flags, queue);

  if (queue == EVLIST_TIMEOUT) {
    min_heap_erase(base.timeheap, ev);
  } else if (queue == EVLIST_ACTIVE) {
    leave_active(base, ev);
  } else {
    base.eventqueue.remove(ev);
    trace(Step::eventqueue_left, ev);
  }
}

}  // namespace loopscope
