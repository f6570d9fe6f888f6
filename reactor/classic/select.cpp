// The select back end, the oldest. It passes two sets of bits to
// the kernel, and gets two back. Both the kernel and the loop check
// every descriptor up to the highest, watched or not.
// In libevent: select.c.
#include <cstdlib>

#include "backend/wait.h"
#include "classic/base.h"
#include "classic/slots.h"

namespace loopscope {
namespace {

struct selectop : BackendState {
  int event_fds = 0;  // the highest descriptor that was ever added
  DescriptorSet event_readset_in;    // watched for reading
  DescriptorSet event_writeset_in;   // watched for writing
  DescriptorSet event_readset_out;   // found readable by a wait
  DescriptorSet event_writeset_out;  // found writable by a wait
};

// Returns the state that select_init made for this base.
selectop& selectop_of(event_base& base) {
  return *static_cast<selectop*>(base.evbase);
}

// Makes room for the descriptor in both input sets. Returns false
// if there is no memory.
bool select_resize(selectop& op, int fd) {
  return op.event_readset_in.grow_to_hold(fd) &&
         op.event_writeset_in.grow_to_hold(fd);
}

// Returns a new state, or null. A wait always covers descriptor 0,
// so the sets need room for it.
BackendState* select_init() {
  auto op = make_owned<selectop>();
  return op && select_resize(*op, 0) ? op.release() : nullptr;
}

// Sets the descriptor's two bits to the `wanted` directions.
void set_bits(selectop& op, int fd, int wanted) {
  op.event_readset_in.erase(fd);
  op.event_writeset_in.erase(fd);
  if (wanted & EV_READ) op.event_readset_in.insert(fd);
  if (wanted & EV_WRITE) op.event_writeset_in.insert(fd);
}

// Sets the bits of the event's directions. Returns 0 or -1. The
// kernel first sees them in the next wait.
int select_add(event_base& base, event& ev) {
  const TraceFrame frame;
  selectop& op = selectop_of(base);
  const int fd = ev.ev_fd;
  if (!slots_reserve(op.slots, ev) || !select_resize(op, fd))
    return -1;
  op.event_fds = std::max(op.event_fds, fd);

  Slots& slots = op.slots[fd];
  const int wanted = directions_of(slots) | directions_of(ev);
  set_bits(op, fd, wanted);
  trace(Step::descriptor_watched, ev, wanted, fd);
  slots_fill(slots, ev);
  return 0;
}

// Clears the bits of the event's directions, and returns 0.
// event_fds is not lowered, since that would need a search.
int select_del(event_base& base, event& ev) {
  const TraceFrame frame;
  selectop& op = selectop_of(base);
  const int fd = ev.ev_fd;
  if (!op.slots.holds(fd) || fd > op.event_fds) return 0;
  slots_empty(op.slots[fd], ev);

  const int wanted = directions_of(op.slots[fd]);
  set_bits(op, fd, wanted);
  trace(Step::descriptor_unwatched, ev, wanted, fd);
  return 0;
}

// Activates one descriptor's events, if select left its bits set.
void examine(event_base& base, int fd) {
  const TraceFrame frame;
  const selectop& op = selectop_of(base);
  const int ready =
      (op.event_readset_out.contains(fd) ? EV_READ : 0) |
      (op.event_writeset_out.contains(fd) ? EV_WRITE : 0);
  if (ready) slots_activate(base, op.slots[fd], fd, ready);
}

// Waits, then examines every descriptor. Returns 0 or -1. The scan
// starts at a random one and wraps around, so that low descriptors
// are not always first.
int select_dispatch(event_base& base, Wait wait) {
  const TraceFrame frame(Cause::readiness);
  selectop& op = selectop_of(base);
  if (!op.event_readset_out.copy_from(op.event_readset_in) ||
      !op.event_writeset_out.copy_from(op.event_writeset_in))
    return -1;
  const int count = op.event_fds + 1;
  const int ready =
      wait_with_select(base, count, op.event_readset_out,
                       op.event_writeset_out, wait);
  if (!backend_woke(base, ready)) return -1;
  if (ready == -1) return 0;

  const int start = static_cast<int>((random() + 1) % count);
  trace(Step::scan_started, base, count, start);
  for (int i = 0; i < count; ++i)
    examine(base, (start + i) % count);
  return 0;
}

// Frees the state. The kernel holds nothing between waits.
void select_dealloc(event_base& base) {
  mm_delete(&selectop_of(base));
}

}  // namespace

const eventop selectops = {
    .name = "select",
    .method = Method::select,
    .off_switch = "EVENT_NOSELECT",
    .init = select_init,
    .add = select_add,
    .del = select_del,
    .dispatch = select_dispatch,
    .dealloc = select_dealloc,
};

}  // namespace loopscope
