#include "modern/internal/timeouts.h"

#include "modern/internal/events.h"
#include "modern/internal/queues.h"

namespace loopscope {
namespace {

// Takes the event out of the place that `deadline` put it in.
void remove_deadline(event& ev, timeval deadline) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  leave(base, ev.ev_evcallback, EVLIST_TIMEOUT);
  if (is_common_timeout(base, deadline)) {
    remove_common_timeout(get_common_timeout_list(base, deadline),
                          ev);
  } else {
    min_heap_erase(base.timeheap, ev);
  }
}

}  // namespace

void event_queue_insert_timeout(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  join(base, ev.ev_evcallback, EVLIST_TIMEOUT);
  if (is_common_timeout(base, ev.ev_timeout)) {
    insert_common_timeout_inorder(
        get_common_timeout_list(base, ev.ev_timeout), ev);
  } else {
    min_heap_push(base.timeheap, ev);
  }
}

void event_queue_remove_timeout(event& ev) {
  remove_deadline(ev, ev.ev_timeout);
}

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

// This is all a timer is: a limit on the wait. The kernel never
// hears of the timer itself.
Wait timeout_next(event_base& base) {
  const TraceFrame frame;
  const event* earliest = min_heap_top(base.timeheap);
  if (!earliest) {
    trace(Step::wait_unbounded, base);
    return std::nullopt;
  }
  const Duration left =
      to_duration(earliest->ev_timeout - gettime(base));
  // An overdue timer still costs one poll, so that descriptors
  // which became ready meanwhile compete with it by priority.
  if (left <= Duration::zero()) {
    trace(Step::wait_overdue, *earliest, -left);
    return Duration::zero();
  }
  trace(Step::wait_chosen, *earliest, left);
  return left;
}

// The first timer that is not due ends the search, since all below
// it in the heap are due later still.
void timeout_process(event_base& base) {
  const TraceFrame frame(Cause::expiry);
  if (!min_heap_top(base.timeheap)) {
    trace(Step::no_timers, base);
    return;
  }
  const timeval now = gettime(base);
  while (event* earliest = min_heap_top(base.timeheap)) {
    if (earliest->ev_timeout > now) {
      trace(Step::timer_not_due, *earliest, to_duration(now));
      return;
    }
    trace(Step::timer_due, *earliest, to_duration(now));
    event_expire(*earliest);
  }
}

// The deletion is complete even for a persistent event: it loses
// its descriptor too, until event_persist_closure adds it again.
void event_expire(event& ev) {
  const TraceFrame frame;
  event_del_nolock_(ev, EVENT_DEL_NOBLOCK);
  event_active_nolock_(ev, EV_TIMEOUT, 1);
}

}  // namespace loopscope
