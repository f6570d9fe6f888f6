// Deadlines: where they are kept, and what the loop does about
// them. An event with EVLIST_TIMEOUT is in the heap, unless its
// deadline is tagged; then it is on a common-timeout list.
// In libevent: event.c.
#include "modern/internal/queues.h"

namespace loopscope {

// Returns how long the loop may sleep: until the earliest deadline,
// or without limit if there is none. A timer is only this limit on
// the wait. The kernel is never told about the timer itself.
Wait timeout_next(event_base& base) {
  const TraceFrame frame;
  const event* earliest = min_heap_top(base.timeheap);
  if (!earliest) {
    trace(Step::wait_unbounded, base);
    return std::nullopt;
  }
  const timeval now = gettime(base);
  const Duration left = to_duration(earliest->ev_timeout - now);
  // The loop polls even if a timer is overdue, so that descriptors
  // which became ready meanwhile compete with it by priority.
  if (left <= Duration::zero()) {
    trace(Step::wait_overdue, *earliest, -left);
    return Duration::zero();
  }
  trace<1>(Step::wait_chosen, *earliest, left);
  return left;
}

// Activates every event whose deadline has passed. The first timer
// that is not due ends the search, since no timer below it in the
// heap is due sooner.
void timeout_process(event_base& base) {
  const TraceFrame frame(Cause::expiry);
  if (!min_heap_top(base.timeheap)) {
    trace(Step::no_timers, base);
    return;
  }
  const timeval now = gettime(base);
  while (event* ev = min_heap_top(base.timeheap)) {
    const bool due = ev->ev_timeout <= now;
    trace(due ? Step::timer_due : Step::timer_not_due, *ev,
          to_duration(now));
    if (!due) return;
    event_expire(*ev);
  }
}

// Deletes an event whose deadline has passed, and activates it. A
// persistent event is deleted too: its descriptor is not watched
// until event_persist_closure adds it again.
void event_expire(event& ev) {
  const TraceFrame frame;
  event_del_nolock_(ev, EVENT_DEL_NOBLOCK);
  event_active_nolock_(ev, EV_TIMEOUT, 1);
}

// Puts the event in the heap, or on the common-timeout list that
// its ev_timeout names. The heap must have room.
void event_queue_insert_timeout(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  set_list_flag(base, ev.ev_evcallback, EVLIST_TIMEOUT);
  if (is_common_timeout(base, ev.ev_timeout)) {
    insert_common_timeout_inorder(
        get_common_timeout_list(base, ev.ev_timeout), ev);
  } else {
    min_heap_push(base.timeheap, ev);
  }
}

// Takes the event out of the heap, or off the list that `deadline`
// names.
static void remove_deadline(event& ev, timeval deadline) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  clear_list_flag(base, ev.ev_evcallback, EVLIST_TIMEOUT);
  if (is_common_timeout(base, deadline)) {
    remove_common_timeout(get_common_timeout_list(base, deadline),
                          ev);
  } else {
    min_heap_erase(base.timeheap, ev);
  }
}

// Takes the event out of the heap, or off its common-timeout list.
void event_queue_remove_timeout(event& ev) {
  const TraceFrame frame;
  remove_deadline(ev, ev.ev_timeout);
}

// Moves an event whose ev_timeout has changed from `old_deadline`.
// Within the heap this sifts once instead of twice, which can leave
// equal deadlines in a different order. libevent compiles it only
// with USE_REINSERT_TIMEOUT, which no build defines. Here the
// variable EVENT_USE_REINSERT_TIMEOUT turns it on for a run.
void event_queue_reinsert_timeout(event& ev, timeval old_deadline) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  if (is_common_timeout(base, old_deadline) ||
      is_common_timeout(base, ev.ev_timeout)) {
    remove_deadline(ev, old_deadline);
    event_queue_insert_timeout(ev);
  } else {
    min_heap_adjust(base.timeheap, ev);
  }
}

}  // namespace loopscope
