// The three verbs of an event's life: add it, so that the reactor
// waits for it; activate it, so that its callback is queued; and
// delete it, which undoes both. The namesakes are in event.c.
#include "classic/clock.h"
#include "classic/queues.h"

using namespace loopscope;

namespace {

// An event that was set up before any event_init has no reactor.
bool has_base(const event& ev) {
  if (!ev.ev_base) trace(Step::no_base, ev);
  return ev.ev_base != nullptr;
}

// Has the back end watch the event's descriptor or signal.
int watch(event_base& base, event& ev) {
  const TraceFrame frame;
  // An ACTIVE event is passed over too, even one that expiry has
  // just deleted. Added again then, it gets only its timeout back.
  if (ev.ev_flags & (EVLIST_INSERTED | EVLIST_ACTIVE)) {
    trace(Step::registration_skipped, ev);
    return 0;
  }
  if (backend_add(base, ev) == -1) return -1;
  event_queue_insert(base, ev, EVLIST_INSERTED);
  return 0;
}

// The loop may be calling this event several times in a row. Its
// count is a local variable, which ev_pncalls lets us reach.
void stop_countdown(event& ev) {
  if (!ev.ev_ncalls || !ev.ev_pncalls) return;
  *ev.ev_pncalls = 0;
  trace(Step::countdown_zeroed, ev, ev.ev_ncalls);
  // The loop will not touch the event again, so this is the last
  // chance to drop the pointer before the local is gone.
  ev.ev_pncalls = nullptr;
  trace(Step::pncalls_cleared, ev);
}

// A new timeout replaces the old one, even if that has expired and
// only its callback is still to come.
void drop_old_timeout(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev.ev_flags & EVLIST_TIMEOUT) {
    trace(Step::old_deadline_dropped, ev);
    event_queue_remove(base, ev, EVLIST_TIMEOUT);
  }
  if ((ev.ev_flags & EVLIST_ACTIVE) && (ev.ev_res & EV_TIMEOUT)) {
    trace(Step::timeout_call_dropped, ev);
    stop_countdown(ev);
    event_queue_remove(base, ev, EVLIST_ACTIVE);
  }
}

}  // namespace

// Makes an event pending. Whatever can fail comes first, so that a
// failure leaves the event as it was.
int event_add(event* ev, const timeval* timeout) {
  const TraceFrame frame(Cause::adding);
  if (ev->ev_flags & ~EVLIST_ALL)
    event_errx(abort_status, "event_add: event_set was not called");
  if (!has_base(*ev)) return -1;
  event_base& base = *ev->ev_base;

  if (timeout && !(ev->ev_flags & EVLIST_TIMEOUT) &&
      min_heap_reserve(base.timeheap, base.timeheap.n + 1) == -1) {
    trace(Step::add_abandoned, *ev);
    return -1;
  }
  if (ev->ev_events & (EV_READ | EV_WRITE | EV_SIGNAL)) {
    if (watch(base, *ev) == -1) return -1;
  }
  if (!timeout) {
    if (ev->ev_flags & EVLIST_TIMEOUT)
      trace(Step::old_deadline_kept, *ev);
    return 0;
  }

  drop_old_timeout(base, *ev);
  // A moment, unlike a length of time, stays true as time passes.
  ev->ev_timeout = gettime(base) + *timeout;
  trace(Step::deadline_set, *ev, to_duration(ev->ev_timeout));
  event_queue_insert(base, *ev, EVLIST_TIMEOUT);
  return 0;
}

// Takes an event out of every place it is in. Afterwards the
// reactor holds no pointer to it, so the program may free it.
int event_del(event* ev) {
  const TraceFrame frame(Cause::deletion);
  if (!has_base(*ev)) return -1;
  stop_countdown(*ev);

  const int flags = ev->ev_flags;
  if (!(flags &
        (EVLIST_TIMEOUT | EVLIST_ACTIVE | EVLIST_INSERTED))) {
    trace(Step::nothing_to_delete, *ev);
    return 0;
  }
  event_base& base = *ev->ev_base;
  if (flags & EVLIST_TIMEOUT)
    event_queue_remove(base, *ev, EVLIST_TIMEOUT);
  if (flags & EVLIST_ACTIVE)
    event_queue_remove(base, *ev, EVLIST_ACTIVE);
  if (flags & EVLIST_INSERTED) {
    event_queue_remove(base, *ev, EVLIST_INSERTED);
    return backend_del(base, *ev);
  }
  return 0;
}

// Descriptors, timers and signals all end up here. Nothing is
// called yet: queueing first is what lets priorities decide.
void event_active(event* ev, int res, short ncalls) {
  const TraceFrame frame(Cause::activation);
  if (!has_base(*ev)) return;
  // It is queued already, so one call will report both causes.
  if (ev->ev_flags & EVLIST_ACTIVE) {
    ev->ev_res |= res;
    trace(Step::result_merged, *ev, ev->ev_res, res);
    return;
  }
  ev->ev_res = res;
  trace(Step::result_set, *ev, res);
  ev->ev_ncalls = ncalls;
  trace(Step::ncalls_set, *ev, ncalls);
  if (ev->ev_pncalls) {
    ev->ev_pncalls = nullptr;
    trace(Step::pncalls_cleared, *ev);
  }
  event_queue_insert(*ev->ev_base, *ev, EVLIST_ACTIVE);
}
