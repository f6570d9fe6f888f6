// The kernel knows descriptors and signals; the program knows
// events. The evmap is the table between them. It lets any number
// of events share a descriptor, where in 1.4 a second reader
// replaces the first. It counts the events that want each
// condition, and calls the back end only when a count leaves or
// reaches zero. In libevent: evmap.c.
#include <cerrno>

#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// Returns the entry of a descriptor or signal, and makes one if
// there is none. Returns null if there is no memory.
template <typename Entry>
Entry* evmap_make(Array<Owned<Entry>>& map, int slot) {
  if (!map.grow_to_hold(slot)) return nullptr;
  if (!map[slot]) map[slot] = make_owned<Entry>();
  return map[slot].get();
}

// Returns the conditions that at least one event wants.
short wanted(const evmap_io& entry) {
  return (entry.nread ? EV_READ : 0) |
         (entry.nwrite ? EV_WRITE : 0) |
         (entry.nclose ? EV_CLOSED : 0);
}

// Adds `amount` to the count of each condition that `ev` wants.
void add_to_counts(evmap_io& entry, const event& ev, int amount) {
  if (ev.ev_events & EV_READ) entry.nread += amount;
  if (ev.ev_events & EV_WRITE) entry.nwrite += amount;
  if (ev.ev_events & EV_CLOSED) entry.nclose += amount;
}

// Returns true if the event can join the entry, and warns if not.
bool may_join(const evmap_io& entry, const event& ev) {
  if (((ev.ev_events & EV_READ) && entry.nread == 0xffff) ||
      ((ev.ev_events & EV_WRITE) && entry.nwrite == 0xffff) ||
      ((ev.ev_events & EV_CLOSED) && entry.nclose == 0xffff)) {
    event_warnx("too many events on fd %d", ev.ev_fd);
    return false;
  }
  // The kernel has one EV_ET setting for a descriptor, so its
  // events must agree. Only debug mode checks that.
  const event* head = entry.events.first();
  if (event_debug_mode_on_ && head &&
      ((head->ev_events ^ ev.ev_events) & EV_ET)) {
    event_warnx("edge- and level-triggered events mixed on fd %d",
                ev.ev_fd);
    return false;
  }
  return true;
}

}  // namespace

// Puts the event on its descriptor's list, and tells the back end
// of any condition that no other event wants. The back end is
// called first, so that nothing has changed if it fails.
EvmapResult evmap_io_add_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int fd = ev.ev_fd;
  if (fd < 0) return EvmapResult::unchanged;
  if (is_garbage(fd)) {
    trace(Step::watch_refused, base, EBADF, fd);
    return EvmapResult::failed;
  }
  evmap_io* entry = evmap_make(base.io, fd);
  if (!entry || !may_join(*entry, ev)) return EvmapResult::failed;

  const short old = wanted(*entry);
  const short added = ev.ev_events & io_conditions & ~old;
  const short events = added | (ev.ev_events & EV_ET);
  if (added &&
      base.evsel->add(base, fd, old, events, entry->fdinfo) == -1)
    return EvmapResult::failed;

  add_to_counts(*entry, ev, +1);
  entry->events.insert_head(ev);
  trace(Step::evmap_io_joined, ev, traced_counts(*entry), fd);
  return added ? EvmapResult::changed : EvmapResult::unchanged;
}

// Takes the event off its descriptor's list, and tells the back end
// of any condition that no event wants any more. The back end is
// called last, because the event must leave even if that fails.
EvmapResult evmap_io_del_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int fd = ev.ev_fd;
  if (fd < 0) return EvmapResult::unchanged;
  evmap_io* entry = evmap_find(base.io, fd);
  if (!entry) return EvmapResult::failed;

  const short old = wanted(*entry);
  add_to_counts(*entry, ev, -1);
  entry->events.remove(ev);
  trace(Step::evmap_io_left, ev, traced_counts(*entry), fd);

  const short removed = old & ~wanted(*entry);
  if (!removed) return EvmapResult::unchanged;
  const short events = removed | (ev.ev_events & EV_ET);
  if (base.evsel->del(base, fd, old, events, entry->fdinfo) == -1)
    return EvmapResult::failed;
  return EvmapResult::changed;
}

// Activates each event of the descriptor that wants any of the
// conditions. An event is told only of the conditions that it
// wants.
void evmap_io_active_(event_base& base, int fd, short conditions) {
  const TraceFrame frame;
  const evmap_io* entry = evmap_find(base.io, fd);
  if (!entry) return;
  for (event& ev : entry->events) {
    const short res = ev.ev_events & conditions;
    trace_if<2>(!(res & ~EV_ET), Step::evmap_io_passed_over, ev,
                conditions & ~EV_ET, fd);
    if (res & ~EV_ET) event_active_nolock_(ev, res, 1);
  }
}

// Puts the event on its signal's list. The first event on the list
// installs the handler, so a signal needs no counts.
EvmapResult evmap_signal_add_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int signal = ev.ev_fd;
  if (signal < 0 || signal >= NSIG) return EvmapResult::failed;
  evmap_signal* entry = evmap_make(base.sigmap, signal);
  if (!entry) return EvmapResult::failed;
  if (entry->events.empty() && evsig_add(base, signal) == -1)
    return EvmapResult::failed;

  entry->events.insert_head(ev);
  trace(Step::evmap_signal_joined, ev, {}, signal);
  return EvmapResult::changed;
}

// Takes the event off its signal's list. The last event to leave
// restores the old handler.
EvmapResult evmap_signal_del_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int signal = ev.ev_fd;
  evmap_signal* entry = evmap_find(base.sigmap, signal);
  if (!entry) return EvmapResult::failed;

  entry->events.remove(ev);
  trace(Step::evmap_signal_left, ev, {}, signal);
  if (entry->events.empty() && evsig_del(base, signal) == -1)
    return EvmapResult::failed;
  return EvmapResult::changed;
}

// Activates each event of the signal, for `ncalls` calls.
void evmap_signal_active_(event_base& base, int signal,
                          int ncalls) {
  const TraceFrame frame;
  const evmap_signal* entry = evmap_find(base.sigmap, signal);
  if (!entry) return;
  for (event& ev : entry->events)
    event_active_nolock_(ev, EV_SIGNAL, static_cast<short>(ncalls));
}

// Registers every watched descriptor with a new back end, and then
// every watched signal. Returns false if any of them fails.
bool evmap_reinit_(event_base& base) {
  const TraceFrame frame;
  bool succeeded = true;
  for (int fd = 0; base.io.holds(fd); ++fd) {
    evmap_io* entry = base.io[fd].get();
    if (!entry) continue;
    entry->fdinfo = 0;
    const event* head = entry->events.first();
    if (!head) continue;
    const short events = wanted(*entry) | (head->ev_events & EV_ET);
    if (base.evsel->add(base, fd, 0, events, entry->fdinfo) == -1)
      succeeded = false;
  }
  if (!succeeded) return false;

  for (int signal = 0; base.sigmap.holds(signal); ++signal) {
    const evmap_signal* entry = base.sigmap[signal].get();
    if (!entry || entry->events.empty()) continue;
    if (evsig_add(base, signal) == -1) succeeded = false;
  }
  return succeeded;
}

}  // namespace loopscope
