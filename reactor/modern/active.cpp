// Activating an event queues its callback; it does not run it.
// Every source of events ends here: descriptors, signals, deadlines
// and the program itself. libevent has this in event.c.
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "modern/internal/notify.h"
#include "modern/internal/queues.h"

namespace loopscope {
namespace {

// Only signal events have a count. Any other runs once.
void store_ncalls(event& ev, short ncalls) {
  const TraceFrame frame;
  if (runs_in_another_thread(ev)) wait_for_callback(ev);
  ev_ncalls(ev) = ncalls;
  trace(Step::ncalls_set, ev, ncalls);
  if (std::exchange(ev_pncalls(ev), nullptr))
    trace(Step::pncalls_cleared, ev);
}

}  // namespace

void event_active_nolock_(event& ev, int res, short ncalls) {
  const TraceFrame frame(Cause::activation);
  event_base& base = *ev.ev_base;
  event_base_assert_locked(base);
  if (ev_flags(ev) & EVLIST_FINALIZING) {
    trace(Step::finalizing_ignores, ev);
    return;
  }

  // An event is queued once, however many things happen to it.
  if (ev_flags(ev) & queued_flags) {
    ev.ev_res |= res;
    trace(Step::result_merged, ev, ev.ev_res, res);
    if (ev_flags(ev) & EVLIST_ACTIVE) return;
  } else {
    ev.ev_res = static_cast<short>(res);
    trace(Step::result_set, ev, ev.ev_res);
  }

  // 1.4 would finish the less urgent queue first.
  if (ev_pri(ev) < base.event_running_priority) {
    base.event_continue = true;
    trace(Step::urgent_preempts, ev);
  }
  if (ev.ev_events & EV_SIGNAL) store_ncalls(ev, ncalls);
  event_callback_activate_nolock_(base, ev.ev_evcallback);
}

// The part that needs no event. Gives 1 if the callback was on
// neither queue before.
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

using namespace loopscope;

// The event need not be pending. This is how one thread hands work
// to another thread's loop.
void event_active(event* ev, int res, short ncalls) {
  const TraceFrame frame(Cause::activation);
  if (!ev->ev_base) {
    warn_no_base(*ev, "event_active");
    return;
  }
  const BaseLock lock(*ev->ev_base);
  event_debug_assert_is_setup_(*ev);
  event_active_nolock_(*ev, res, ncalls);
}
