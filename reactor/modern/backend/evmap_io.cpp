// The evmap's table of descriptors.
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "support/log.h"

namespace loopscope {
namespace {

// The conditions that at least one event wants.
short wanted(const evmap_io& entry) {
  return (entry.nread ? EV_READ : 0) |
         (entry.nwrite ? EV_WRITE : 0) |
         (entry.nclose ? EV_CLOSED : 0);
}

// Adds `amount` to the count of each condition that `ev` wants.
void count(evmap_io& entry, const event& ev, int amount) {
  if (ev.ev_events & EV_READ) entry.nread += amount;
  if (ev.ev_events & EV_WRITE) entry.nwrite += amount;
  if (ev.ev_events & EV_CLOSED) entry.nclose += amount;
}

// The three counts as one number, which is what a step carries.
std::int64_t counts(const evmap_io& entry) {
  return entry.nread | std::int64_t{entry.nwrite} << 16 |
         std::int64_t{entry.nclose} << 32;
}

// Whether a count that the event would raise is at its limit.
bool is_full(const evmap_io& entry, const event& ev) {
  return ((ev.ev_events & EV_READ) && entry.nread == 0xffff) ||
         ((ev.ev_events & EV_WRITE) && entry.nwrite == 0xffff) ||
         ((ev.ev_events & EV_CLOSED) && entry.nclose == 0xffff);
}

// Whether the event can share the entry; warns if not. The kernel
// has one EV_ET setting for a descriptor, so its events must agree,
// but only debug mode checks that.
bool may_join(const evmap_io& entry, const event& ev) {
  if (is_full(entry, ev)) {
    event_warnx("too many events on fd %d", ev.ev_fd);
    return false;
  }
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

// The back end goes first, so that its refusal changes nothing.
EvmapResult evmap_io_add_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int fd = ev.ev_fd;
  if (fd < 0) return EvmapResult::unchanged;
  evmap_io* entry = evmap_make(base.io, fd);
  if (!entry || !may_join(*entry, ev)) return EvmapResult::failed;

  const short old = wanted(*entry);
  const short added = ev.ev_events & io_conditions & ~old;
  const short edge = ev.ev_events & EV_ET;
  if (added &&
      base.evbase->add(fd, old, added | edge, entry->fdinfo) == -1)
    return EvmapResult::failed;

  count(*entry, ev, +1);
  entry->events.insert_head(ev);
  trace(Step::evmap_io_joined, ev, counts(*entry), fd);
  return added ? EvmapResult::changed : EvmapResult::unchanged;
}

// Here the back end goes last: the event must leave regardless.
EvmapResult evmap_io_del_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int fd = ev.ev_fd;
  if (fd < 0) return EvmapResult::unchanged;
  evmap_io* entry = evmap_find(base.io, fd);
  if (!entry) return EvmapResult::failed;

  const short old = wanted(*entry);
  count(*entry, ev, -1);
  entry->events.remove(ev);
  trace(Step::evmap_io_left, ev, counts(*entry), fd);

  const short removed = old & ~wanted(*entry);
  const short edge = ev.ev_events & EV_ET;
  if (!removed) return EvmapResult::unchanged;
  if (base.evbase->del(fd, old, removed | edge, entry->fdinfo) ==
      -1)
    return EvmapResult::failed;
  return EvmapResult::changed;
}

// Each event hears only of what it asked for.
void evmap_io_active_(event_base& base, int fd, short conditions) {
  const TraceFrame frame;
  const evmap_io* entry = evmap_find(base.io, fd);
  if (!entry) return;
  for (event& ev : entry->events) {
    const short shared = ev.ev_events & conditions;
    if (shared & ~EV_ET) {
      event_active_nolock_(ev, shared, 1);
    } else {
      trace(Step::evmap_io_passed_over, ev, conditions & ~EV_ET,
            fd);
    }
  }
}

bool evmap_io_reinit_(event_base& base) {
  const TraceFrame frame;
  bool succeeded = true;
  for (int fd = 0; base.io.holds(fd); ++fd) {
    evmap_io* entry = base.io[fd].get();
    if (!entry) continue;
    entry->fdinfo = 0;
    const event* head = entry->events.first();
    if (!head) continue;
    const short events = wanted(*entry) | (head->ev_events & EV_ET);
    if (base.evbase->add(fd, 0, events, entry->fdinfo) == -1)
      succeeded = false;
  }
  return succeeded;
}

}  // namespace loopscope
