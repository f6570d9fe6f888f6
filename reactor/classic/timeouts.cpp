// This is all a timer is: a limit on the wait before it, and a look
// at the clock after it. The kernel is never told about timers.
// In libevent: event.c.
#include "classic/clock.h"
#include "classic/loop.h"

namespace loopscope {

// Returns the time until the earliest deadline, or no limit if
// there is no timer. A longer sleep would make that timer late.
// Only the top of the heap matters, since no deadline is earlier.
Wait timeout_next(event_base& base) {
  const TraceFrame frame;
  const event* earliest = min_heap_top(base.timeheap);
  if (!earliest) {
    trace(Step::wait_unbounded, base);
    return std::nullopt;
  }

  const Duration left =
      to_duration(earliest->ev_timeout - gettime(base));
  // Even with an overdue timer the loop checks the descriptors, so
  // that priority decides which callback runs first.
  if (left <= Duration{0}) {
    trace(Step::wait_overdue, *earliest, -left);
    return Duration{0};
  }
  trace<1>(Step::wait_chosen, *earliest, left);
  return left;
}

// Deletes and activates every event whose deadline has come. A wait
// can end for many reasons, so only the clock says which are due.
void timeout_process(event_base& base) {
  const TraceFrame frame(Cause::expiry);
  const timeval now = gettime(base);
  while (event* ev = min_heap_top(base.timeheap)) {
    const bool due = ev->ev_timeout <= now;
    trace(due ? Step::timer_due : Step::timer_not_due, *ev,
          to_duration(now));
    if (!due) return;
    // A full delete, even with EV_PERSIST: 1.4 has no repeating
    // timers, and an event that times out is no longer watched.
    event_del(ev);
    event_active(ev, EV_TIMEOUT, 1);
  }
  trace<-10>(Step::no_timers, base);
}

}  // namespace loopscope
