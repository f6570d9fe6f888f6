// Deleting takes an event out of every place it is in. It does not
// free it: the event can be added again. libevent has this in
// event.c.
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "modern/internal/notify.h"
#include "modern/internal/queues.h"
#include "modern/internal/timeouts.h"

namespace loopscope {
namespace {

// Takes the event out of the evmap. A sleeping loop must hear of it
// if the back end changed, or if it has nothing left to wait for
// and so should return.
int unregister_interest(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  event_queue_remove_inserted(ev);
  const EvmapResult result = ev.ev_events & io_conditions
                                 ? evmap_io_del_(ev)
                                 : evmap_signal_del_(ev);
  if (result == EvmapResult::failed) return -1;
  const bool idle =
      !event_haveevents(base) && base.event_count_active == 0;
  if ((result == EvmapResult::changed || idle) &&
      evbase_need_notify(base)) {
    trace(Step::del_wakes_loop, ev, idle);
    evthread_notify_base(base);
  }
  return 0;
}

// After event_del, a program will free what the callback uses. That
// is safe only if no other thread is still inside the callback. But
// waiting deadlocks if the callback needs a lock that the caller
// holds, which is why there is a choice.
void wait_unless_told_not_to(event& ev, DeleteMode mode) {
  const TraceFrame frame;
  if (mode == EVENT_DEL_NOBLOCK ||
      (mode != EVENT_DEL_BLOCK && (ev.ev_events & EV_FINALIZE))) {
    trace(Step::del_does_not_wait, ev, mode == EVENT_DEL_NOBLOCK);
    return;
  }
  trace(Step::del_must_wait, ev);
  wait_for_callback(ev);
}

// What the three public forms share.
int event_del_(event& ev, DeleteMode mode) {
  const TraceFrame frame(Cause::deletion);
  if (!ev.ev_base) {
    warn_no_base(ev, "event_del");
    return -1;
  }
  const BaseLock lock(*ev.ev_base);
  trace(Step::del_begins, ev);
  return event_del_nolock_(ev, mode);
}

}  // namespace

// The countdown is a local variable of event_signal_closure, which
// ev_pncalls points at. libevent leaves the pointer dangling here.
bool stop_countdown(event& ev) {
  if (!(ev.ev_events & EV_SIGNAL)) return false;
  if (ev_ncalls(ev) == 0 || !ev_pncalls(ev)) return false;
  const short left = std::exchange(*ev_pncalls(ev), 0);
  trace(Step::countdown_zeroed, ev, left);
  ev_pncalls(ev) = nullptr;
  trace(Step::pncalls_cleared, ev);
  return true;
}

int event_del_nolock_(event& ev, DeleteMode mode) {
  const TraceFrame frame(Cause::deletion);
  if (!ev.ev_base) return -1;
  event_base& base = *ev.ev_base;
  event_base_assert_locked(base);
  event_debug_assert_is_setup_(ev);
  // Its finalizer is queued, and must not be lost.
  if ((ev_flags(ev) & EVLIST_FINALIZING) &&
      mode != EVENT_DEL_EVEN_IF_FINALIZING) {
    trace(Step::finalizing_ignores, ev);
    return 0;
  }
  EVUTIL_ASSERT(!(ev_flags(ev) & ~EVLIST_ALL));

  stop_countdown(ev);
  // No wake-up for this: at worst the loop wakes for nothing at the
  // old deadline, which costs the same.
  if (ev_flags(ev) & EVLIST_TIMEOUT) event_queue_remove_timeout(ev);
  event_queue_remove_queued(base, ev.ev_evcallback);
  const int result =
      ev_flags(ev) & EVLIST_INSERTED ? unregister_interest(ev) : 0;
  event_debug_note_(ev, DebugRecord::set_up);

  if (runs_in_another_thread(ev)) wait_unless_told_not_to(ev, mode);
  return result;
}

// Cancels the deadline and the repetition, and leaves the rest.
int event_remove_timer_nolock_(event& ev) {
  const TraceFrame frame;
  event_base_assert_locked(*ev.ev_base);
  event_debug_assert_is_setup_(ev);
  if (!(ev_flags(ev) & EVLIST_TIMEOUT)) {
    trace(Step::no_timer_to_remove, ev);
    return 0;
  }
  event_queue_remove_timeout(ev);
  if (ev.ev_events & EV_SIGNAL) {
    // libevent zeroes the interval of any event. In a signal event
    // that memory holds these two, so a queued call is lost.
    ev_ncalls(ev) = 0;
    ev_pncalls(ev) = nullptr;
  } else {
    ev_io_timeout(ev) = {};
  }
  trace(Step::timer_removed, ev);
  return 0;
}

}  // namespace loopscope

using namespace loopscope;

int event_del(event* ev) {
  const TraceFrame frame(Cause::deletion);
  return event_del_(*ev, EVENT_DEL_AUTOBLOCK);
}

int event_del_block(event* ev) {
  const TraceFrame frame(Cause::deletion);
  return event_del_(*ev, EVENT_DEL_BLOCK);
}

int event_del_noblock(event* ev) {
  const TraceFrame frame(Cause::deletion);
  return event_del_(*ev, EVENT_DEL_NOBLOCK);
}

int event_remove_timer(event* ev) {
  const TraceFrame frame;
  if (!ev->ev_base) {
    warn_no_base(*ev, "event_remove_timer");
    return -1;
  }
  const BaseLock lock(*ev->ev_base);
  return event_remove_timer_nolock_(*ev);
}
