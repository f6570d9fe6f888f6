// Filling in an event, and asking about it. These functions change
// no list, so they do not affect the loop. In libevent: event.c.
#include "classic/clock.h"
#include "classic/heap_element.h"

using namespace loopscope;

namespace {

// Gives the event its base's middle priority, so that other events
// can be made more urgent or less urgent.
void take_middle_priority(event& ev) {
  ev.ev_pri = ev.ev_base->nactivequeues / 2;
  trace(Step::priority_defaulted, ev, ev.ev_pri);
}

}  // namespace

// Fills in an event for the current base. The memory may be
// uninitialised, so nothing in it can be checked. If the event is
// still added, this resets its flags but leaves it linked, which
// corrupts the lists.
void event_set(event* ev, int fd, short events,
               void (*callback)(int, short, void*), void* arg) {
  const TraceFrame frame;
  ev->ev_base = current_base;
  ev->ev_callback = callback;
  ev->ev_arg = arg;
  ev->ev_fd = fd;
  ev->ev_events = events;
  ev->ev_res = 0;
  ev->ev_ncalls = 0;
  ev->ev_pncalls = nullptr;
  ev->min_heap_idx = not_in_heap;
  ev->ev_flags = EVLIST_INIT;
  trace_introduce(ev, callback);
  trace<-2>(Step::event_set, *ev, events, fd);
  if (current_base) take_middle_priority(*ev);
}

// Moves an event to another base, since event_set always uses the
// current one. Returns 0, or -1 if the event is on any list.
int event_base_set(event_base* base, event* ev) {
  const TraceFrame frame;
  if (!base || ev->ev_flags != EVLIST_INIT) {
    trace(Step::bind_refused, *ev);
    return -1;
  }
  ev->ev_base = base;
  trace(Step::event_bound, *ev);
  take_middle_priority(*ev);
  return 0;
}

// Sets an event's priority. Returns 0, or -1 if there is no such
// queue or the event is active. ev_pri says which queue an active
// event is on, so it must not change then.
int event_priority_set(event* ev, int priority) {
  const TraceFrame frame;
  const int count = ev->ev_base ? ev->ev_base->nactivequeues : 0;
  if ((ev->ev_flags & EVLIST_ACTIVE) || priority < 0 ||
      priority >= count) {
    trace<-2, -1>(Step::priority_refused, *ev, priority);
    return -1;
  }
  ev->ev_pri = priority;
  trace(Step::priority_set, *ev, priority);
  return 0;
}

// Returns those of `events` that the event is waiting for, or is
// active with. It works them out from ev_flags.
int event_pending(event* ev, short events, timeval* expiry) {
  const TraceFrame frame;
  constexpr int watchable = EV_READ | EV_WRITE | EV_SIGNAL;
  int pending = 0;
  if (ev->ev_flags & EVLIST_INSERTED)
    pending |= ev->ev_events & watchable;
  if (ev->ev_flags & EVLIST_ACTIVE) pending |= ev->ev_res;
  if (ev->ev_flags & EVLIST_TIMEOUT) pending |= EV_TIMEOUT;
  pending &= events & (watchable | EV_TIMEOUT);

  // A time on the monotonic clock is of no use to a program, so add
  // the time that is left to the time of day.
  if (expiry && (pending & EV_TIMEOUT)) {
    const timeval left = ev->ev_timeout - gettime(*ev->ev_base);
    *expiry = wall_clock() + left;
  }
  return pending;
}
