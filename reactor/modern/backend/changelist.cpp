// Each epoll_ctl is a system call, and many are wasted: a callback
// often deletes an event and adds it again before the loop next
// waits. The changelist collects the changes, one entry for each
// descriptor, and the kernel is told only their combined effect.
//
// It is off by default, because event_add can then no longer report
// that the kernel refused. In libevent: evmap.c.
#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {

// Records an add. It replaces an earlier delete, but the two do not
// cancel out: between them the descriptor may have been closed and
// its number reused.
void event_change::add(short events) {
  const short conditions = events & io_conditions;
  added |= conditions;
  removed &= ~conditions;
  edge = events & EV_ET ? edge | conditions : edge & ~conditions;
}

// Records a delete. It cancels an add that the kernel has not seen.
void event_change::del(short events) {
  const short conditions = events & io_conditions;
  added &= ~conditions;
  removed |= conditions & old_events;
  edge &= ~conditions;
  if (events & EV_ET) edge |= conditions & old_events;
}

// Returns the descriptor's entry, and makes one if it has none.
// Returns null if there is no memory. `fdinfo` holds the entry's
// index plus 1.
static event_change* event_changelist_get_or_construct(
    event_changelist& list, int fd, short old, int& fdinfo) {
  if (fdinfo == 0) {
    if (!list.changes.grow_to_hold(list.n_changes)) return nullptr;
    list.changes[list.n_changes] = {.fd = fd, .old_events = old};
    fdinfo = ++list.n_changes;
  }
  return &list.changes[fdinfo - 1];
}

// The back end's `add`: records the change, without a system call.
// Returns 0, or -1 if there is no memory.
int event_changelist_add_(event_base& base, int fd, short old,
                          short events, int& fdinfo) {
  event_change* change = event_changelist_get_or_construct(
      base.changelist, fd, old, fdinfo);
  if (!change) return -1;
  change->add(events);
  trace(Step::change_noted, base, traced_change(*change), fd);
  return 0;
}

// The back end's `del`, in the same way.
int event_changelist_del_(event_base& base, int fd, short old,
                          short events, int& fdinfo) {
  event_change* change = event_changelist_get_or_construct(
      base.changelist, fd, old, fdinfo);
  if (!change) return -1;
  change->del(events);
  trace(Step::change_noted, base, traced_change(*change), fd);
  return 0;
}

// Empties the changelist, after the kernel has been told.
void event_changelist_remove_all_(event_base& base) {
  event_changelist& list = base.changelist;
  for (int i = 0; i < list.n_changes; ++i)
    base.io[list.changes[i].fd]->fdinfo = 0;
  trace<1>(Step::changelist_emptied, base, list.n_changes);
  list.n_changes = 0;
}

}  // namespace loopscope
