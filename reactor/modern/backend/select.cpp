// The select back end, the oldest. The set is one bit for each
// descriptor number, so a wait costs as much as the highest number
// in use. It cannot watch for EV_CLOSED. In libevent: select.c.
#include "backend/wait.h"
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// The descriptors to read, and those to write.
struct SelectSets {
  DescriptorSet reads;
  DescriptorSet writes;

  // These change the sets that `events` names.
  void insert(int fd, short events) {
    if (events & EV_READ) reads.insert(fd);
    if (events & EV_WRITE) writes.insert(fd);
  }
  void erase(int fd, short events) {
    if (events & EV_READ) reads.erase(fd);
    if (events & EV_WRITE) writes.erase(fd);
  }

  // Returns the conditions whose sets contain the descriptor.
  [[nodiscard]] short conditions_of(int fd) const {
    return (reads.contains(fd) ? EV_READ : 0) |
           (writes.contains(fd) ? EV_WRITE : 0);
  }
};

struct selectop {
  SelectSets in;   // what is watched
  SelectSets out;  // what the last wait found ready
  int nfds = 0;    // the highest descriptor ever added, plus 1
};

// Returns the state that select_init made for this base.
selectop& selectop_of(event_base& base) {
  return *static_cast<selectop*>(base.evbase);
}

// Returns a state with empty sets, or null.
void* select_init(event_base& /*base*/) {
  return mm_new<selectop>();
}

// Sets the descriptor's bits. Returns 0, or -1 if there is no
// memory.
int select_add(event_base& base, int fd, short /*old*/,
               short events, int& /*fdinfo*/) {
  selectop& op = selectop_of(base);
  if (!op.in.reads.grow_to_hold(fd) ||
      !op.in.writes.grow_to_hold(fd))
    return -1;
  op.nfds = std::max(op.nfds, fd + 1);
  op.in.insert(fd, events);
  trace(Step::descriptor_watched, base, op.in.conditions_of(fd),
        fd);
  return 0;
}

// Clears the descriptor's bits, and returns 0.
int select_del(event_base& base, int fd, short /*old*/,
               short events, int& /*fdinfo*/) {
  selectop& op = selectop_of(base);
  if (fd >= op.nfds) return 0;
  op.in.erase(fd, events);
  trace(Step::descriptor_unwatched, base, op.in.conditions_of(fd),
        fd);
  return 0;
}

// Waits in select, and activates the events of the ready
// descriptors. Returns 0, or -1 on failure.
int select_dispatch(event_base& base, Wait wait) {
  const TraceFrame frame;
  selectop& op = selectop_of(base);
  // select overwrites the sets with its result, so it gets a copy.
  // Other threads can then change the original during the wait.
  if (!op.out.reads.copy_from(op.in.reads) ||
      !op.out.writes.copy_from(op.in.writes))
    return -1;
  const int nfds = op.nfds;

  int ready = 0;
  {
    const BaseUnlock unlock(base);
    ready = wait_with_select(base, nfds, op.out.reads,
                             op.out.writes, wait);
  }
  if (ready == -1) return result_of_failed_wait(base);
  if (ready == 0) return 0;

  // Every number is checked, whether or not it is watched.
  int fd = choose_scan_start(base, nfds);
  for (int left = nfds; left > 0; --left) {
    if (const short conditions = op.out.conditions_of(fd))
      report_ready(base, fd, conditions);
    if (++fd == nfds) fd = 0;
  }
  return 0;
}

// Frees the sets.
void select_dealloc(event_base& base) {
  mm_delete(&selectop_of(base));
}

}  // namespace

constinit const eventop selectops = {
    .name = "select",
    .method = Method::select,
    .off_switch = "EVENT_NOSELECT",
    .features = EV_FEATURE_FDS,
    .init = select_init,
    .add = select_add,
    .del = select_del,
    .dispatch = select_dispatch,
    .dealloc = select_dealloc,
};

}  // namespace loopscope
