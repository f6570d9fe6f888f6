// The kernel speaks of descriptors, and the loop of events. This
// table leads from one to the other. It has room for one reader and
// one writer a descriptor, so a second reader silently evicts the
// first. 2.x replaced it with evmap for that reason.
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

// Indexed by descriptor. The kernel hands out the lowest free
// number, so the table stays dense.
using SlotTable = Array<Slots>;

// What the state of every back end begins with.
struct BackendState {
  SlotTable slots;  // who waits for each descriptor
};

// Which of EV_READ and EV_WRITE an event wants.
inline int directions_of(const event& ev) {
  return ev.ev_events & (EV_READ | EV_WRITE);
}

// Which of EV_READ and EV_WRITE have an event in their slot.
inline int directions_of(const Slots& slots) {
  return (slots.evread ? EV_READ : 0) |
         (slots.evwrite ? EV_WRITE : 0);
}

// Makes room for the event's descriptor. False if there is none.
bool slots_reserve(SlotTable& table, const event& ev);

// Puts the event in the slots of its directions.
void slots_fill(Slots& slots, event& ev);

// Empties the slots of the event's directions, whoever is in them.
void slots_empty(Slots& slots, const event& ev);

// Activates the events in the slots of the `ready` directions.
void slots_activate(event_base& base, const Slots& slots, int fd,
                    int ready);

}  // namespace loopscope
