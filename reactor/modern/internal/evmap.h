// The tables of the evmap and of the changelist. backend/evmap.cpp
// and backend/changelist.cpp explain them. In libevent: evmap.c,
// evmap-internal.h and changelist-internal.h.
#pragma once

#include "modern/internal/event_fields.h"
#include "support/array.h"

namespace loopscope {

// The evmap's entry for one descriptor.
struct evmap_io {
  // Its events. The newest is first, and is activated first.
  TailQueue<event, ev_io_next> events;
  // How many of them want EV_READ, EV_WRITE and EV_CLOSED.
  std::uint16_t nread = 0;
  std::uint16_t nwrite = 0;
  std::uint16_t nclose = 0;
  // For the back end: the descriptor's index in the back end's own
  // array, plus 1, so that 0 can mean none.
  int fdinfo = 0;
};

// The evmap's entry for one signal: the list of its events.
struct evmap_signal {
  TailQueue<event, ev_signal_next> events;  // newest first
};

// Indexed by descriptor or signal. An entry is allocated when it is
// first needed.
using event_io_map = Array<Owned<evmap_io>>;
using event_signal_map = Array<Owned<evmap_signal>>;

// The result of adding or deleting. The numbers are libevent's.
enum class EvmapResult {
  failed = -1,
  unchanged = 0,  // the kernel watches the same things as before
  changed = 1,    // it does not, so a sleeping loop must be woken
};

// Returns the entry of a descriptor or signal, or null.
template <typename Entry>
Entry* evmap_find(const Array<Owned<Entry>>& map, int slot) {
  return map.holds(slot) ? map[slot].get() : nullptr;
}

EvmapResult evmap_io_add_(event& ev);
EvmapResult evmap_io_del_(event& ev);
void evmap_io_active_(event_base& base, int fd, short conditions);
EvmapResult evmap_signal_add_(event& ev);
EvmapResult evmap_signal_del_(event& ev);
void evmap_signal_active_(event_base& base, int signal, int ncalls);
[[nodiscard]] bool evmap_reinit_(event_base& base);

// A change to what one descriptor is watched for. All fields but
// `fd` are sets of EV_READ, EV_WRITE and EV_CLOSED.
struct event_change {
  int fd;
  short old_events;  // what the kernel is watching for
  short added;       // what it should start to watch for
  short removed;     // what it should stop watching for
  short edge;        // those of the changes that came with EV_ET

  // Returns what the kernel will watch for after the change.
  [[nodiscard]] short new_events() const {
    return (old_events | added) & ~removed;
  }

  void add(short events);
  void del(short events);
};

// The changes since the last wait, one for each descriptor.
struct event_changelist {
  Array<event_change> changes;  // the first n_changes are in use
  int n_changes = 0;
};

int event_changelist_add_(event_base& base, int fd, short old,
                          short events, int& fdinfo);
int event_changelist_del_(event_base& base, int fd, short old,
                          short events, int& fdinfo);
void event_changelist_remove_all_(event_base& base);

}  // namespace loopscope
