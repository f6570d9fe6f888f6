// The select back end, the oldest. The question is two sets of
// bits, and so is the answer. Kernel and loop both go through every
// number up to the highest, watched or not. The namesakes are in
// select.c.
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

// What select_init made for this base.
selectop& selectop_of(event_base& base) {
  return *static_cast<selectop*>(base.evbase);
}

// Gives the descriptor a bit in both questions.
bool select_resize(selectop& op, int fd) {
  return op.event_readset_in.grow_to_hold(fd) &&
         op.event_writeset_in.grow_to_hold(fd);
}

// Even with nothing added, a wait covers descriptor 0.
BackendState* select_init() {
  auto op = make_owned<selectop>();
  return op && select_resize(*op, 0) ? op.release() : nullptr;
}

// Only sets bits. The kernel first sees them in the next wait.
int select_add(event_base& base, event& ev) {
  const TraceFrame frame;
  selectop& op = selectop_of(base);
  const int fd = ev.ev_fd;
  if (!slots_reserve(op.slots, ev) || !select_resize(op, fd))
    return -1;
  op.event_fds = std::max(op.event_fds, fd);

  if (ev.ev_events & EV_READ) op.event_readset_in.insert(fd);
  if (ev.ev_events & EV_WRITE) op.event_writeset_in.insert(fd);
  trace(Step::descriptor_watched, ev,
        directions_of(op.slots[fd]) | directions_of(ev), fd);
  slots_fill(op.slots[fd], ev);
  return 0;
}

// event_fds stays: finding the next highest would take a search.
int select_del(event_base& base, event& ev) {
  const TraceFrame frame;
  selectop& op = selectop_of(base);
  const int fd = ev.ev_fd;
  if (!op.slots.holds(fd) || fd > op.event_fds) return 0;
  slots_empty(op.slots[fd], ev);

  if (ev.ev_events & EV_READ) op.event_readset_in.erase(fd);
  if (ev.ev_events & EV_WRITE) op.event_writeset_in.erase(fd);
  trace(Step::descriptor_unwatched, ev, directions_of(op.slots[fd]),
        fd);
  return 0;
}

// Acts on the two bits that the kernel left for one descriptor.
void examine(event_base& base, int fd) {
  const selectop& op = selectop_of(base);
  const int ready =
      (op.event_readset_out.contains(fd) ? EV_READ : 0) |
      (op.event_writeset_out.contains(fd) ? EV_WRITE : 0);
  if (ready) slots_activate(base, op.slots[fd], fd, ready);
}

// The scan starts at a random number and goes round, so that low
// descriptors are not always served first.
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

// There is only memory to release.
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
