// The kernel knows descriptors and signals; the program knows
// events. The evmap is the table between them. It lets any number
// of events share a descriptor, where in 1.4 a second reader
// evicts the first. It counts who wants what, and troubles the back
// end only when a count leaves or reaches zero.
//
// libevent has this in evmap.c.
#pragma once

#include "modern/internal/event_fields.h"
#include "support/array.h"

namespace loopscope {

// All that is known of one descriptor.
struct evmap_io {
  // Its events. The newest is first, and is activated first.
  TailQueue<event, ev_io_next> events;
  // How many of them want EV_READ, EV_WRITE and EV_CLOSED.
  std::uint16_t nread = 0;
  std::uint16_t nwrite = 0;
  std::uint16_t nclose = 0;
  // The back end's note: the descriptor's place in its own array,
  // plus one so that zero can mean none.
  int fdinfo = 0;
};

// All that is known of one signal.
struct evmap_signal {
  TailQueue<event, ev_signal_next> events;  // newest first
};

// By descriptor or signal. An entry is made when first needed.
using event_io_map = Array<Owned<evmap_io>>;
using event_signal_map = Array<Owned<evmap_signal>>;

// What adding or deleting came to. The numbers are libevent's.
enum class EvmapResult {
  failed = -1,
  unchanged = 0,  // the kernel is asked the same as before
  changed = 1,    // it is not, so a sleeping loop must be woken
};

// The entry of this descriptor or signal, or null.
template <typename Entry>
Entry* evmap_find(const Array<Owned<Entry>>& map, int slot) {
  return map.holds(slot) ? map[slot].get() : nullptr;
}

// The same, made if need be. Null without memory.
template <typename Entry>
Entry* evmap_make(Array<Owned<Entry>>& map, int slot) {
  if (!map.grow_to_hold(slot)) return nullptr;
  if (!map[slot]) map[slot] = make_owned<Entry>();
  return map[slot].get();
}

EvmapResult evmap_io_add_(event& ev);
EvmapResult evmap_io_del_(event& ev);
// Activates the descriptor's events that want any of `conditions`.
void evmap_io_active_(event_base& base, int fd, short conditions);

EvmapResult evmap_signal_add_(event& ev);
EvmapResult evmap_signal_del_(event& ev);
// Activates the signal's events, for `ncalls` calls each.
void evmap_signal_active_(event_base& base, int signal, int ncalls);

// Tell a new back end of all that is watched. False on a failure.
[[nodiscard]] bool evmap_io_reinit_(event_base& base);
[[nodiscard]] bool evmap_signal_reinit_(event_base& base);

}  // namespace loopscope
