// Filling an event in, and asking about it. None of this touches a
// list, so the reactor does not notice. The namesakes are in
// event.c.
#include "classic/clock.h"
#include "classic/heap_element.h"

using namespace loopscope;

namespace {

// The middle leaves room for events both more and less urgent.
void take_middle_priority(event& ev) {
  ev.ev_pri = ev.ev_base->nactivequeues / 2;
  trace(Step::priority_defaulted, ev, ev.ev_pri);
}

}  // namespace

// The memory may hold anything, so nothing in it can be checked.
// On an event that is still added, this wipes the flags and leaves
// the links: the lists are then corrupt.
void event_set(event* ev, int fd, short events,
               void (*callback)(int, short, void*), void* arg) {
  const TraceFrame frame;
  ev->ev_base = current_base;
  ev->ev_callback = callback;
  ev->ev_arg = arg;
  ev->ev_fd = fd;
  ev->ev_events = events;
  ev->ev_res = 0;
  ev->ev_flags = EVLIST_INIT;
  ev->ev_ncalls = 0;
  ev->ev_pncalls = nullptr;
  ev->min_heap_idx = not_in_heap;
  trace_introduce(ev, callback);
  trace(Step::event_set, *ev, events, fd);
  if (current_base) take_middle_priority(*ev);
}

// event_set can only choose the current base. This chooses another,
// as long as the event is on none of the first one's lists.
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

// ev_pri says which queue an active event is on, so it cannot
// change until the event has left that queue.
int event_priority_set(event* ev, int priority) {
  const TraceFrame frame;
  const int count = ev->ev_base ? ev->ev_base->nactivequeues : 0;
  if ((ev->ev_flags & EVLIST_ACTIVE) || priority < 0 ||
      priority >= count) {
    trace(Step::priority_refused, *ev, priority);
    return -1;
  }
  ev->ev_pri = priority;
  trace(Step::priority_set, *ev, priority);
  return 0;
}

// Translates the flags, which say where an event is, into the
// conditions that a program thinks in.
int event_pending(event* ev, short events, timeval* expiry) {
  const TraceFrame frame;
  constexpr int watchable = EV_READ | EV_WRITE | EV_SIGNAL;
  int pending = 0;
  if (ev->ev_flags & EVLIST_INSERTED)
    pending |= ev->ev_events & watchable;
  if (ev->ev_flags & EVLIST_ACTIVE) pending |= ev->ev_res;
  if (ev->ev_flags & EVLIST_TIMEOUT) pending |= EV_TIMEOUT;
  pending &= events & (watchable | EV_TIMEOUT);

  // The monotonic clock means nothing to a program, so the time
  // that is left is added to the time of day.
  if (expiry && (pending & EV_TIMEOUT)) {
    const timeval left = ev->ev_timeout - gettime(*ev->ev_base);
    *expiry = wall_clock() + left;
  }
  return pending;
}
