// Functions that read one event. With these, a program need not
// look inside the struct. In libevent: event.c.
#include "modern/internal/events.h"

using namespace loopscope;

namespace {

// Returns the event. In debug mode, first checks that it is set up.
const event& checked(const event* ev) {
  event_debug_assert_is_setup_(*ev);
  return *ev;
}

// Returns the conditions that the event is pending or active for.
int pending_conditions(const event& ev) {
  constexpr int watchable = io_conditions | EV_SIGNAL;
  int conditions = 0;
  if (ev.ev_flags & EVLIST_INSERTED)
    conditions |= ev.ev_events & watchable;
  if (ev.ev_flags & queued_flags) conditions |= ev.ev_res;
  if (ev.ev_flags & EVLIST_TIMEOUT) conditions |= EV_TIMEOUT;
  return conditions & (watchable | EV_TIMEOUT);
}

}  // namespace

// Returns those of `events` that the event is pending or active
// for. If `tv` is given, it receives the deadline as a time of day,
// since the program cannot interpret the base's own clock.
int event_pending(const event* ev, short events, timeval* tv) {
  const TraceFrame frame;
  if (!has_base(*ev, "event_pending")) return 0;
  const BaseLock lock(*ev->ev_base);
  const int pending = pending_conditions(checked(ev)) & events;
  if (tv && (pending & EV_TIMEOUT))
    *tv = ev->ev_base->tv_clock_diff + untagged(ev->ev_timeout);
  return pending;
}

// Returns true if the event has been set up. This detects zeroed
// memory, but uninitialised memory can give either answer.
int event_initialized(const event* ev) {
  return (ev->ev_flags & EVLIST_INIT) != 0;
}

// The functions below read fields that are stored when the event is
// set up, so they take no lock.

int event_get_fd(const event* ev) {
  return checked(ev).ev_fd;
}

event_base* event_get_base(const event* ev) {
  return checked(ev).ev_base;
}

short event_get_events(const event* ev) {
  return checked(ev).ev_events;
}

event_callback_fn event_get_callback(const event* ev) {
  return checked(ev).ev_callback;
}

void* event_get_callback_arg(const event* ev) {
  return checked(ev).ev_arg;
}

int event_get_priority(const event* ev) {
  return checked(ev).ev_pri;
}

void event_get_assignment(const event* ev, event_base** base,
                          int* fd, short* events,
                          event_callback_fn* callback, void** arg) {
  event_debug_assert_is_setup_(*ev);
  if (base) *base = ev->ev_base;
  if (fd) *fd = ev->ev_fd;
  if (events) *events = ev->ev_events;
  if (callback) *callback = ev->ev_callback;
  if (arg) *arg = ev->ev_arg;
}

// Returns the size of an event, for a program that allocates one
// without including event_struct.h.
std::size_t event_get_struct_event_size() {
  return sizeof(event);
}
