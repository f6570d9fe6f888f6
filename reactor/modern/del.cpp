// Deleting takes an event out of every place it is in. It does not
// free it: the event can be added again. In libevent: event.c.
#include "modern/internal/queues.h"

namespace loopscope {

static int unregister_interest(event& ev);
static void wait_if_mode_allows(event& ev, DeleteMode mode);

// Makes the event neither pending nor active. Returns 0, or -1 if
// it has no base or the back end failed. The caller holds the lock.
int event_del_nolock_(event& ev, DeleteMode mode) {
  const TraceFrame frame(Cause::deletion);
  if (!ev.ev_base) return -1;
  event_base& base = *ev.ev_base;
  event_base_assert_locked(base);
  // Its finalizer is queued and must stay so, or has run already.
  if ((ev.ev_flags & EVLIST_FINALIZING) &&
      mode != EVENT_DEL_EVEN_IF_FINALIZING) {
    trace<-2, -1>(Step::finalizing_ignores, ev);
    return 0;
  }
  // This comes second, because debug mode forgets an event when its
  // finalizer runs, and event_free is still allowed then.
  event_debug_assert_is_setup_(ev);
  EVUTIL_ASSERT(!(ev.ev_flags & ~EVLIST_ALL));

  if (has_countdown(ev)) stop_countdown(ev);
  if (ev.ev_flags & EVLIST_INSERTED) stop_detached_countdown(ev);
  // The loop is not woken for this. At worst it wakes at the old
  // deadline and finds nothing due, which costs the same.
  if (ev.ev_flags & EVLIST_TIMEOUT) event_queue_remove_timeout(ev);
  event_queue_remove_queued(base, ev.ev_evcallback);
  int res = 0;
  if (ev.ev_flags & EVLIST_INSERTED) res = unregister_interest(ev);
  event_debug_note_del_(ev);

  if (runs_in_another_thread(ev)) wait_if_mode_allows(ev, mode);
  return res;
}

// Takes the event out of the evmap. Returns 0, or -1 if the back
// end failed. A sleeping loop is woken if the back end has changed,
// or if no event is left, so that the loop can return.
static int unregister_interest(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  event_queue_remove_inserted(ev);
  const EvmapResult res = ev.ev_events & io_conditions
                              ? evmap_io_del_(ev)
                              : evmap_signal_del_(ev);
  if (res == EvmapResult::failed) return -1;
  const bool idle =
      !event_haveevents(base) && base.event_count_active == 0;
  const bool notify = res == EvmapResult::changed || idle;
  if (notify && evbase_need_notify(base)) {
    trace(Step::del_wakes_loop, ev, idle);
    evthread_notify_base(base);
  }
  return 0;
}

// Waits until the event's callback returns in the loop's thread,
// unless the mode says not to. After event_del, a program frees
// what the callback uses, which is safe only when the callback has
// returned. But waiting is a deadlock if the callback needs a lock
// that the caller holds, so the caller can choose.
static void wait_if_mode_allows(event& ev, DeleteMode mode) {
  const TraceFrame frame;
  if (mode == EVENT_DEL_NOBLOCK ||
      (mode != EVENT_DEL_BLOCK && (ev.ev_events & EV_FINALIZE))) {
    trace<-2, -1>(Step::del_does_not_wait, ev,
                  mode == EVENT_DEL_NOBLOCK);
    return;
  }
  trace<1>(Step::del_must_wait, ev);
  wait_for_callback(ev);
}

// Takes the base's lock and deletes the event. Returns 0 or -1.
static int event_del_(event& ev, DeleteMode mode) {
  const TraceFrame frame(Cause::deletion);
  if (!has_base(ev, "event_del")) return -1;
  const BaseLock lock(*ev.ev_base);
  trace<1>(Step::del_begins, ev);
  return event_del_nolock_(ev, mode);
}

// Removes the event's deadline and its interval, and returns 0. Its
// descriptor or signal stays registered.
int event_remove_timer_nolock_(event& ev) {
  const TraceFrame frame;
  event_base_assert_locked(*ev.ev_base);
  event_debug_assert_is_setup_(ev);
  if (!(ev.ev_flags & EVLIST_TIMEOUT)) {
    trace(Step::no_timer_to_remove, ev);
    return 0;
  }
  event_queue_remove_timeout(ev);
  if (ev.ev_events & EV_SIGNAL) {
    // libevent zeroes the interval of any event. In a signal event
    // that memory holds these two fields, so a queued call is lost.
    ev.ev_ncalls = 0;
    trace(Step::timer_removed, ev);
    ev.ev_pncalls = nullptr;
  } else {
    ev.ev_io_timeout = {};
    trace(Step::timer_removed, ev);
  }
  return 0;
}

}  // namespace loopscope

using namespace loopscope;

// Makes the event neither pending nor active. If another thread is
// running its callback, waits for that, unless the event has
// EV_FINALIZE. Returns 0 or -1.
int event_del(event* ev) {
  const TraceFrame frame;
  return event_del_(*ev, EVENT_DEL_AUTOBLOCK);
}

// Like event_del, but waits even if the event has EV_FINALIZE.
int event_del_block(event* ev) {
  const TraceFrame frame;
  return event_del_(*ev, EVENT_DEL_BLOCK);
}

// Like event_del, but never waits.
int event_del_noblock(event* ev) {
  const TraceFrame frame;
  return event_del_(*ev, EVENT_DEL_NOBLOCK);
}

// Takes the base's lock and removes the event's timeout. Returns 0,
// or -1 if the event has no base.
int event_remove_timer(event* ev) {
  const TraceFrame frame;
  if (!has_base(*ev, "event_remove_timer")) return -1;
  const BaseLock lock(*ev->ev_base);
  return event_remove_timer_nolock_(*ev);
}
