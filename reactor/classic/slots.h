// The kernel reports descriptors, but the loop activates events.
// This table maps one to the other. It has room for one reader and
// one writer of each descriptor, so a second reader silently
// replaces the first. That is why 2.x uses evmap instead.
//
// In libevent each back end has its own: `fds` in epoll.c,
// event_r_back in poll.c and event_r_by_fd in select.c.
#pragma once

#include <event.h>

#include "support/array.h"

namespace loopscope {

struct Slots {
  event* evread;   // to activate when it is readable, or null
  event* evwrite;  // to activate when it is writable, or null
};

// Indexed by descriptor. The kernel always allocates the lowest
// free number, so the table has few gaps.
using SlotTable = Array<Slots>;

// The part of the state that all back ends have.
struct BackendState {
  SlotTable slots;  // the events that wait for each descriptor
};

// Returns which of EV_READ and EV_WRITE an event waits for.
inline int directions_of(const event& ev) {
  return ev.ev_events & (EV_READ | EV_WRITE);
}

// Returns which of EV_READ and EV_WRITE have an event in the slots.
inline int directions_of(const Slots& slots) {
  return (slots.evread ? EV_READ : 0) |
         (slots.evwrite ? EV_WRITE : 0);
}

// Makes room for the event's descriptor. Returns false on failure.
bool slots_reserve(SlotTable& table, const event& ev);

// Puts the event in the slots of its directions.
void slots_fill(Slots& slots, event& ev);

// Empties the slots of the event's directions, whatever they hold.
void slots_empty(Slots& slots, const event& ev);

// Activates the events in the slots of the `ready` directions.
void slots_activate(event_base& base, const Slots& slots, int fd,
                    int ready);

}  // namespace loopscope
