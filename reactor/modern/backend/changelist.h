// Each epoll_ctl is a system call, and many are wasted: a callback
// often deletes an event and adds it again before the loop next
// waits. The changelist collects the changes, one entry for each
// descriptor, and the kernel hears only their sum.
//
// It is off by default, because event_add can then no longer report
// that the kernel refused. libevent has it in evmap.c.
#pragma once

#include <span>

#include "support/array.h"

struct event_base;

namespace loopscope {

// What is to be changed about one descriptor. All but `fd` are sets
// of EV_READ, EV_WRITE and EV_CLOSED.
struct event_change {
  int fd;
  short old_events;  // what the kernel is watching for
  short added;       // what it should start to watch for
  short removed;     // what it should stop watching for
  short edge;        // those of the changes that came with EV_ET

  // What it will be watching for afterwards.
  [[nodiscard]] short new_events() const {
    return (old_events | added) & ~removed;
  }

  // Each takes conditions, perhaps with EV_ET.
  void add(short events);
  void del(short events);
};

struct event_changelist {
  Array<event_change> changes;  // the first n_changes are in use
  int n_changes = 0;

  [[nodiscard]] std::span<event_change> pending() const {
    return {changes.data(), static_cast<std::size_t>(n_changes)};
  }
};

// The descriptor's entry, begun if it has none. `fdinfo` remembers
// which that is. Null without memory.
event_change* event_changelist_get_or_construct(
    event_changelist& list, int fd, short old, int& fdinfo);

// Empties the list, once the kernel has been told.
void event_changelist_remove_all_(event_changelist& list,
                                  event_base& base);

}  // namespace loopscope
