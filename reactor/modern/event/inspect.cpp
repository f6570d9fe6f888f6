// Questions about one event. With these, a program need not look
// inside the struct. libevent has them in event.c.
#include "modern/internal/base_lock.h"
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"

using namespace loopscope;

namespace {

// The event, once debug mode has made sure that it is one.
const event& checked(const event* ev) {
  event_debug_assert_is_setup_(*ev);
  return *ev;
}

// What the event is waiting for, and what it is queued for.
int pending_conditions(const event& ev) {
  constexpr int watchable = io_conditions | EV_SIGNAL;
  int conditions = 0;
  if (ev_flags(ev) & EVLIST_INSERTED)
    conditions |= ev.ev_events & watchable;
  if (ev_flags(ev) & queued_flags) conditions |= ev.ev_res;
  if (ev_flags(ev) & EVLIST_TIMEOUT) conditions |= EV_TIMEOUT;
  return conditions & (watchable | EV_TIMEOUT);
}

}  // namespace

// The deadline is given as a time of day, since the base's own
// clock means nothing to the program.
int event_pending(const event* ev, short events, timeval* tv) {
  const TraceFrame frame;
  if (!ev->ev_base) {
    warn_no_base(*ev, "event_pending");
    return 0;
  }
  const BaseLock lock(*ev->ev_base);
  const int pending = pending_conditions(checked(ev)) & events;
  if (tv && (pending & EV_TIMEOUT))
    *tv = ev->ev_base->tv_clock_diff + untagged(ev->ev_timeout);
  return pending;
}

// Tells an event from zeroed memory, but not from garbage.
int event_initialized(const event* ev) {
  return (ev_flags(*ev) & EVLIST_INIT) != 0;
}

// These fields are fixed at set-up, so they need no lock.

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
  return ev_callback(checked(ev));
}

void* event_get_callback_arg(const event* ev) {
  return ev_arg(checked(ev));
}

int event_get_priority(const event* ev) {
  return ev_pri(checked(ev));
}

void event_get_assignment(const event* ev, event_base** base,
                          int* fd, short* events,
                          event_callback_fn* callback, void** arg) {
  event_debug_assert_is_setup_(*ev);
  if (base) *base = ev->ev_base;
  if (fd) *fd = ev->ev_fd;
  if (events) *events = ev->ev_events;
  if (callback) *callback = ev_callback(*ev);
  if (arg) *arg = ev_arg(*ev);
}

// For a program that makes room for an event without the header.
std::size_t event_get_struct_event_size() {
  return sizeof(event);
}
