// Setting an event up only fills in its fields. The base does not
// know of it until it is added. In libevent: event.c.
#include "heap_element.h"
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// event_self_cbarg returns this variable's address, which cannot be
// an argument that a program really wants.
char event_self_cbarg_marker;

// Returns how the loop must run an event with these conditions. It
// is stored, so that the loop need not decide at every call.
EventClosure closure_for(short events) {
  if (events & EV_SIGNAL) return EV_CLOSURE_EVENT_SIGNAL;
  if (events & EV_PERSIST) return EV_CLOSURE_EVENT_PERSIST;
  return EV_CLOSURE_EVENT;
}

// Sets the event's base, and gives it the middle priority, so that
// other events can be made more urgent or less urgent.
void bind_to(event& ev, event_base& base) {
  ev.ev_base = &base;
  trace(Step::event_bound, ev);
  ev.ev_pri = base.activequeues.size() / 2;
  trace(Step::priority_defaulted, ev, ev.ev_pri);
}

}  // namespace

// Sets up one of the library's own events: a timer if `fd` is -1,
// and otherwise a persistent read event. Such events have the most
// urgent priority, and do not keep the loop running.
void event_assign_internal(event& ev, event_base& base, int fd,
                           event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  const short events = fd == -1 ? 0 : EV_READ | EV_PERSIST;
  event_assign(&ev, &base, fd, events, callback, arg);
  ev.ev_pri = 0;
  ev.ev_flags |= EVLIST_INTERNAL;
  trace(Step::made_internal, ev, ev.ev_flags);
}

}  // namespace loopscope

using namespace loopscope;

// Sets up an event in memory that the caller provides. Returns 0,
// or -1 if the conditions are invalid. It overwrites the links too,
// so on a pending event it corrupts the base's lists. Only debug
// mode detects that.
int event_assign(event* ev, event_base* base, int fd, short events,
                 event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  if (event_debug_mode_on_) {
    if (!(events & EV_SIGNAL))
      event_debug_assert_socket_nonblocking_(fd);
    event_debug_assert_not_added_(*ev);
  }
  // ev_fd cannot be both a signal and a descriptor.
  if ((events & EV_SIGNAL) && (events & io_conditions)) {
    trace(Step::assign_refused, {}, events, fd);
    event_warnx(
        "EV_SIGNAL cannot go with EV_READ, EV_WRITE or "
        "EV_CLOSED");
    return -1;
  }

  trace_introduce(ev, callback);
  *ev = {.ev_fd = fd, .ev_events = events};
  ev->ev_flags = EVLIST_INIT;
  ev->ev_callback = callback;
  ev->ev_arg = arg == &event_self_cbarg_marker ? ev : arg;
  ev->ev_io_timeout = {};  // this zeroes ev_ncalls and ev_pncalls
  min_heap_idx(*ev) = not_in_heap;
  trace<-6>(Step::event_set, *ev, events, fd);

  if (!base) base = current_base;
  if (base) bind_to(*ev, *base);
  ev->ev_closure = closure_for(events);
  trace(Step::closure_chosen, *ev, ev->ev_closure);

  event_debug_note_first_event();
  event_debug_note_setup_(*ev);
  return 0;
}

// Allocates an event and sets it up. Returns it, or null. A program
// that uses this does not depend on the size of the struct.
event* event_new(event_base* base, int fd, short events,
                 event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  auto* ev = static_cast<event*>(mm_malloc(sizeof(event)));
  if (!ev || event_assign(ev, base, fd, events, callback, arg) == 0)
    return ev;
  mm_free(ev);
  return nullptr;
}

// Deletes an event from event_new, and frees it. This is safe on a
// pending event, and inside the event's own callback.
void event_free(event* ev) {
  const TraceFrame frame;
  event_del(ev);
  event_debug_note_teardown_(*ev);
  trace<1>(Step::event_freed, *ev);
  mm_free(ev);
}

// Returns a value that event_assign replaces by the event's own
// address, which the caller of event_new does not know yet.
void* event_self_cbarg() {
  return &event_self_cbarg_marker;
}

// Moves the event to another base. Returns 0, or -1 if it is
// pending or active, because the old base's lists would still hold
// it.
int event_base_set(event_base* base, event* ev) {
  const TraceFrame frame;
  if (ev->ev_flags != EVLIST_INIT) {
    trace(Step::bind_refused, *ev);
    return -1;
  }
  event_debug_assert_is_setup_(*ev);
  bind_to(*ev, *base);
  return 0;
}

// Sets the event's priority. Returns 0, or -1 if there is no such
// priority or the event is active: ev_pri then says which queue to
// remove it from.
int event_priority_set(event* ev, int priority) {
  const TraceFrame frame;
  event_debug_assert_is_setup_(*ev);
  if ((ev->ev_flags & EVLIST_ACTIVE) || !ev->ev_base ||
      !ev->ev_base->activequeues.holds(priority)) {
    trace<-2, -1>(Step::priority_refused, *ev, priority);
    return -1;
  }
  ev->ev_pri = priority;
  trace(Step::priority_set, *ev, priority);
  return 0;
}
