// An event can be in three places at once: the heap, eventqueue and
// an active queue. Each has a bit in ev_flags, and each counts in
// event_count. All joining and leaving goes through these two
// functions, so the three always agree (event.c).
//
// They are inline because `queue` is always a constant: the
// compiler keeps only the branch that each caller needs.
#pragma once

#include <algorithm>

#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {

// The active queue for an event. Its ev_pri may date from a time,
// or a base, with more priorities. libevent would index past the
// end of the array.
inline int queue_index(const event_base& base, const event& ev) {
  return std::clamp(ev.ev_pri, 0, base.nactivequeues - 1);
}

// Joins at the tail: equal priorities are served in order.
inline void join_active(event_base& base, event& ev) {
  ++base.event_count_active;
  trace(Step::active_count_raised, ev, base.event_count_active);
  const int index = queue_index(base, ev);
  if (index != ev.ev_pri)
    trace(Step::priority_clamped, ev, ev.ev_pri, index);
  base.activequeues[index].insert_tail(ev);
  trace(Step::activated, ev, {}, index);
}

// Leaves from anywhere in the queue, without a search.
inline void leave_active(event_base& base, event& ev) {
  --base.event_count_active;
  trace(Step::active_count_lowered, ev, base.event_count_active);
  const int index = queue_index(base, ev);
  base.activequeues[index].remove(ev);
  trace(Step::deactivated, ev, {}, index);
}

// `queue` is EVLIST_TIMEOUT, EVLIST_INSERTED or EVLIST_ACTIVE.
[[gnu::always_inline]] inline void event_queue_insert(
    event_base& base, event& ev, int queue) {
  const TraceFrame frame;
  if (ev.ev_flags & queue) {
    // One link cannot hold two places in a list.
    if (queue == EVLIST_ACTIVE) return;
    event_errx(1, "event is already on queue %#x", queue);
  }
  // The library's own events must not keep the loop alive.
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

// The inverse, for an event that is there.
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
