#include "modern/backend/changelist.h"

#include "modern/internal/event_base.h"

namespace loopscope {

// An add replaces a delete, but the two do not cancel out: between
// them the descriptor may have been closed and its number reused.
void event_change::add(short events) {
  const short conditions = events & io_conditions;
  added |= conditions;
  removed &= ~conditions;
  edge = events & EV_ET ? edge | conditions : edge & ~conditions;
}

// A delete does cancel an add that the kernel never heard of.
void event_change::del(short events) {
  const short conditions = events & io_conditions;
  added &= ~conditions;
  removed |= conditions & old_events;
  edge &= ~conditions;
  if (events & EV_ET) edge |= conditions & old_events;
}

event_change* event_changelist_get_or_construct(
    event_changelist& list, int fd, short old, int& fdinfo) {
  if (fdinfo == 0) {
    if (!list.changes.grow_to_hold(list.n_changes)) return nullptr;
    list.changes[list.n_changes] = {.fd = fd, .old_events = old};
    fdinfo = ++list.n_changes;
  }
  return &list.changes[fdinfo - 1];
}

void event_changelist_remove_all_(event_changelist& list,
                                  event_base& base) {
  for (const event_change& change : list.pending())
    base.io[change.fd]->fdinfo = 0;
  const int count = std::exchange(list.n_changes, 0);
  trace(Step::changelist_emptied, base, count);
}

}  // namespace loopscope
