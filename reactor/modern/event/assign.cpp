// Setting an event up only fills in its fields. The base does not
// know of it until it is added. libevent has this in event.c.
#include "heap_element.h"
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "support/log.h"

namespace loopscope {
namespace {

// Its address is what event_self_cbarg gives: no program can mean
// that as a real argument.
char event_self_cbarg_marker;

// Decides now how the loop will run the event, so that the loop
// need not work it out each time.
EventClosure closure_for(short events) {
  if (events & EV_SIGNAL) return EV_CLOSURE_EVENT_SIGNAL;
  if (events & EV_PERSIST) return EV_CLOSURE_EVENT_PERSIST;
  return EV_CLOSURE_EVENT;
}

// Binds the event to a base. The middle priority leaves room on
// both sides.
void bind_to(event& ev, event_base& base) {
  ev.ev_base = &base;
  trace(Step::event_bound, ev);
  ev_pri(ev) = base.activequeues.size() / 2;
  trace(Step::priority_defaulted, ev, ev_pri(ev));
}

}  // namespace

void warn_no_base(const event& ev, const char* function) {
  trace(Step::no_base, ev);
  event_warnx("%s: the event has no base", function);
}

void event_assign_internal(event& ev, const char* name,
                           event_base& base, int fd,
                           event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  const short events = fd == -1 ? 0 : EV_READ | EV_PERSIST;
  // After a fork it is set up again, and has its name already.
  if (!ev.ev_base) trace_name(&ev, name);
  event_assign(&ev, &base, fd, events, callback, arg);
  ev_flags(ev) |= EVLIST_INTERNAL;
  ev_pri(ev) = 0;
  trace(Step::made_internal, ev, ev_flags(ev));
}

}  // namespace loopscope

using namespace loopscope;

// Overwrites everything, the links too. On a pending event that
// corrupts the lists it is on, and only debug mode can notice.
int event_assign(event* ev, event_base* base, int fd, short events,
                 event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  if (event_debug_mode_on_) {
    if (!(events & EV_SIGNAL)) event_debug_check_nonblocking(fd);
    event_debug_check_not_added(*ev);
  }
  // ev_fd cannot be both a signal and a descriptor.
  if ((events & EV_SIGNAL) && (events & io_conditions)) {
    trace(Step::assign_refused, {}, events, fd);
    event_warnx(
        "EV_SIGNAL cannot go with EV_READ, EV_WRITE or "
        "EV_CLOSED");
    return -1;
  }

  *ev = {.ev_fd = fd, .ev_events = events};
  ev_flags(*ev) = EVLIST_INIT;
  ev_callback(*ev) = callback;
  ev_arg(*ev) = arg == &event_self_cbarg_marker ? ev : arg;
  min_heap_idx(*ev) = not_in_heap;
  // Whichever arm of the union is in use starts at zero.
  ev_io_timeout(*ev) = {};
  trace_introduce(ev, callback);
  trace(Step::event_set, *ev, events, fd);

  if (!base) base = current_base;
  if (base) bind_to(*ev, *base);
  ev_closure(*ev) = closure_for(events);
  trace(Step::closure_chosen, *ev, ev_closure(*ev));

  event_debug_note_first_event();
  event_debug_note_(*ev, DebugRecord::set_up);
  return 0;
}

// A program that uses this never depends on the struct's size.
event* event_new(event_base* base, int fd, short events,
                 event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  auto* ev = static_cast<event*>(mm_malloc(sizeof(event)));
  if (!ev || event_assign(ev, base, fd, events, callback, arg) == 0)
    return ev;
  mm_free(ev);
  return nullptr;
}

// Deletes first, so it is safe on a pending event, and inside the
// event's own callback.
void event_free(event* ev) {
  const TraceFrame frame;
  event_del(ev);
  event_debug_note_(*ev, DebugRecord::unknown);
  trace(Step::event_freed, *ev);
  mm_free(ev);
}

// event_new needs the argument before the event has an address.
void* event_self_cbarg() {
  return &event_self_cbarg_marker;
}

// Only an idle event can move: the old base's lists would keep it.
int event_base_set(event_base* base, event* ev) {
  const TraceFrame frame;
  if (ev_flags(*ev) != EVLIST_INIT) {
    trace(Step::bind_refused, *ev);
    return -1;
  }
  event_debug_assert_is_setup_(*ev);
  bind_to(*ev, *base);
  return 0;
}

// Not while it is active: ev_pri says which queue to remove it
// from.
int event_priority_set(event* ev, int priority) {
  const TraceFrame frame;
  event_debug_assert_is_setup_(*ev);
  if ((ev_flags(*ev) & EVLIST_ACTIVE) || !ev->ev_base ||
      !ev->ev_base->activequeues.holds(priority)) {
    trace(Step::priority_refused, *ev, priority);
    return -1;
  }
  ev_pri(*ev) = priority;
  trace(Step::priority_set, *ev, priority);
  return 0;
}
