// The three operations on an event. Adding it makes the reactor
// wait for it. Activating it queues its callback. Deleting it
// undoes both. In libevent: event.c.
#include "classic/clock.h"
#include "classic/queues.h"

using namespace loopscope;

static int watch(event_base& base, event& ev);
static void drop_old_timeout(event_base& base, event& ev);
static void stop_countdown(event& ev);

// Makes an event pending: registers its descriptor or signal, and
// gives it a deadline if there is a timeout. Returns 0, or -1 on
// failure. The parts that can fail come first, so that a failure
// leaves the event unchanged.
int event_add(event* ev, const timeval* timeout) {
  const TraceFrame frame(Cause::adding);
  if (ev->ev_flags & ~EVLIST_ALL)
    event_errx(abort_status, "event_add: event_set was not called");
  trace_if(!ev->ev_base, Step::no_base, *ev);
  if (!ev->ev_base) return -1;
  event_base& base = *ev->ev_base;

  if (timeout && !(ev->ev_flags & EVLIST_TIMEOUT) &&
      min_heap_reserve(base.timeheap, base.timeheap.n + 1) == -1) {
    trace<-2, -1>(Step::add_abandoned, *ev);
    return -1;
  }
  if (ev->ev_events & (EV_READ | EV_WRITE | EV_SIGNAL)) {
    if (watch(base, *ev) == -1) return -1;
  }
  if (!timeout) {
    trace_if<-1>(ev->ev_flags & EVLIST_TIMEOUT,
                 Step::old_deadline_kept, *ev);
    return 0;
  }

  drop_old_timeout(base, *ev);
  // Turn the relative timeout into an absolute deadline.
  ev->ev_timeout = gettime(base) + *timeout;
  trace(Step::deadline_set, *ev, to_duration(ev->ev_timeout));
  event_queue_insert(base, *ev, EVLIST_TIMEOUT);
  return 0;
}

// Registers the event's descriptor or signal with the back end.
// Returns 0, or -1 if the back end refuses.
static int watch(event_base& base, event& ev) {
  const TraceFrame frame;
  // An ACTIVE event is skipped too, even if it has just timed out
  // and is no longer registered. It then gets only a new timeout.
  if (ev.ev_flags & (EVLIST_INSERTED | EVLIST_ACTIVE)) {
    trace(Step::registration_skipped, ev);
    return 0;
  }
  if (backend_add(base, ev) == -1) return -1;
  event_queue_insert(base, ev, EVLIST_INSERTED);
  return 0;
}

// Cancels the event's old timeout, because an event has only one.
// If that timeout has already expired, cancels its queued call.
static void drop_old_timeout(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev.ev_flags & EVLIST_TIMEOUT) {
    trace(Step::old_deadline_dropped, ev);
    event_queue_remove(base, ev, EVLIST_TIMEOUT);
  }
  if ((ev.ev_flags & EVLIST_ACTIVE) && (ev.ev_res & EV_TIMEOUT)) {
    trace(Step::timeout_call_dropped, ev);
    event_queue_remove(base, ev, EVLIST_ACTIVE);
  }
}

// Removes an event from the heap, its active queue and the back
// end. Returns 0, or -1 on failure. The program may then free the
// event. For one exception, see ev_pncalls in event_active.
int event_del(event* ev) {
  const TraceFrame frame(Cause::deletion);
  trace_if(!ev->ev_base, Step::no_base, *ev);
  if (!ev->ev_base) return -1;
  event_base& base = *ev->ev_base;
  if (ev->ev_pncalls) stop_countdown(*ev);

  const int lists = ev->ev_flags & (EVLIST_TIMEOUT | EVLIST_ACTIVE |
                                    EVLIST_INSERTED);
  trace_if<-2, -1>(!lists, Step::nothing_to_delete, *ev);
  if (lists & EVLIST_TIMEOUT)
    event_queue_remove(base, *ev, EVLIST_TIMEOUT);
  if (lists & EVLIST_ACTIVE)
    event_queue_remove(base, *ev, EVLIST_ACTIVE);
  if (lists & EVLIST_INSERTED) {
    event_queue_remove(base, *ev, EVLIST_INSERTED);
    return backend_del(base, *ev);
  }
  return 0;
}

// Stops the loop from calling this event again, when it is in the
// middle of a series of calls. The loop counts those calls in a
// local variable, and ev_pncalls points at that variable.
static void stop_countdown(event& ev) {
  trace<1>(Step::countdown_zeroed, ev, *ev.ev_pncalls);
  *ev.ev_pncalls = 0;
  // The loop will not use the event again, so it cannot clear the
  // pointer before the variable goes out of scope.
  ev.ev_pncalls = nullptr;
  trace(Step::pncalls_cleared, ev);
}

// Puts an event on its active queue, to be called `ncalls` times
// with the conditions `res`. Descriptors, timers and signals all
// use this. Nothing is called yet, so priorities can set the order.
void event_active(event* ev, int res, short ncalls) {
  const TraceFrame frame(Cause::activation);
  trace_if(!ev->ev_base, Step::no_base, *ev);
  if (!ev->ev_base) return;
  // If it is already queued, one call reports both conditions.
  if (ev->ev_flags & EVLIST_ACTIVE) {
    ev->ev_res |= res;
    trace(Step::result_merged, *ev, ev->ev_res, res);
    return;
  }
  ev->ev_res = res;
  trace(Step::result_set, *ev, res);
  ev->ev_ncalls = ncalls;
  trace(Step::ncalls_set, *ev, ncalls);
  // Without ev_pncalls, event_del cannot stop a series of calls
  // that has begun. libevent clears it for registered events too.
  if (!(ev->ev_flags & EVLIST_INSERTED)) {
    trace_if(ev->ev_pncalls, Step::pncalls_cleared, *ev);
    ev->ev_pncalls = nullptr;
  }
  event_queue_insert(*ev->ev_base, *ev, EVLIST_ACTIVE);
}
