// This is all a timer is: a limit on the wait before it, and a look
// at the clock after it. The kernel never hears of timers. The
// namesakes are in event.c.
#include "classic/clock.h"
#include "classic/loop.h"

namespace loopscope {

// Sleeping past the earliest deadline would make it late, and no
// other deadline can come sooner. So only the heap's top matters.
Wait timeout_next(event_base& base) {
  const TraceFrame frame;
  const event* earliest = min_heap_top(base.timeheap);
  if (!earliest) {
    trace(Step::wait_unbounded, base);
    return std::nullopt;
  }

  const Duration left =
      to_duration(earliest->ev_timeout - gettime(base));
  // An overdue timer still costs one look at the descriptors, so
  // that those which are ready compete with it by priority.
  if (left <= Duration{0}) {
    trace(Step::wait_overdue, *earliest, -left);
    return Duration{0};
  }
  trace(Step::wait_chosen, *earliest, left);
  return left;
}

// The wait may have ended for any reason, so the clock alone says
// which timers are due.
void timeout_process(event_base& base) {
  const TraceFrame frame(Cause::expiry);
  const timeval now = gettime(base);
  while (event* ev = min_heap_top(base.timeheap)) {
    if (ev->ev_timeout > now) {
      trace(Step::timer_not_due, *ev, to_duration(now));
      return;
    }
    trace(Step::timer_due, *ev, to_duration(now));
    // A full delete, even with EV_PERSIST: 1.4 has no repeating
    // timers, and an event that times out stops being watched.
    event_del(ev);
    event_active(ev, EV_TIMEOUT, 1);
  }
  trace(Step::no_timers, base);
}

}  // namespace loopscope
