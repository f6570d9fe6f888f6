// Activating an event queues its callback; it does not run it.
// Every source of events ends here: descriptors, signals, deadlines
// and the program itself. In libevent: event.c.
#include "modern/internal/queues.h"

using namespace loopscope;

// Queues the event's callback, as if the conditions in `res` had
// happened. The event need not be pending. With this, one thread
// can give work to the loop of another.
void event_active(event* ev, int res, short ncalls) {
  const TraceFrame frame(Cause::activation);
  if (!has_base(*ev, "event_active")) return;
  const BaseLock lock(*ev->ev_base);
  event_debug_assert_is_setup_(*ev);
  event_active_nolock_(*ev, res, ncalls);
}

namespace loopscope {

// Stores `res` for the callback, and puts the event on its active
// queue. The caller holds the base's lock.
void event_active_nolock_(event& ev, int res, short ncalls) {
  const TraceFrame frame(Cause::activation);
  event_base& base = *ev.ev_base;
  event_base_assert_locked(base);
  if (ev.ev_flags & EVLIST_FINALIZING) {
    trace(Step::finalizing_ignores, ev);
    return;
  }

  // An event is queued once, however many things happen to it.
  if (ev.ev_flags & queued_flags) {
    ev.ev_res |= res;
    trace(Step::result_merged, ev, ev.ev_res, res);
    if (ev.ev_flags & EVLIST_ACTIVE) return;
  } else {
    ev.ev_res = static_cast<short>(res);
    trace(Step::result_set, ev, ev.ev_res);
  }

  // A more urgent event interrupts the queue that is being served.
  // 1.4 finishes that queue first.
  if (ev.ev_pri < base.event_running_priority) {
    base.event_continue = true;
    trace(Step::urgent_preempts, ev);
  }

  // Only a signal event uses `ncalls`. Any other is called once.
  if (ev.ev_events & EV_SIGNAL) {
    if (runs_in_another_thread(ev)) wait_for_callback(ev);
    ev.ev_ncalls = ncalls;
    trace(Step::ncalls_set, ev, ncalls);
    clear_pncalls(ev);
  }
  event_callback_activate_nolock_(base, ev.ev_evcallback);
}

// Puts a callback on its active queue, and wakes the loop if that
// may be asleep. Returns 1 if the callback was on no queue before,
// and otherwise 0. The callback need not be part of an event.
int event_callback_activate_nolock_(event_base& base,
                                    event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_flags & (EVLIST_FINALIZING | EVLIST_ACTIVE))
    return 0;
  const bool was_postponed = evcb.evcb_flags & EVLIST_ACTIVE_LATER;
  if (was_postponed) event_queue_remove_active_later(base, evcb);
  event_queue_insert_active(base, evcb);
  if (evbase_need_notify(base)) evthread_notify_base(base);
  return !was_postponed;
}

}  // namespace loopscope
