// The poll back end. The library keeps the list of descriptors in
// an array, so a change costs no system call. But every wait passes
// the whole array to the kernel, and then searches it for the
// results. In libevent: poll.c.
#include <cerrno>
#include <cstdlib>

#include "backend/wait.h"
#include "classic/base.h"
#include "classic/slots.h"

namespace loopscope {
namespace {

struct pollop : BackendState {
  Array<pollfd> event_set;  // one entry per descriptor, no gaps
  int nfds = 0;             // how many entries are in use
  // The position of each descriptor's entry, plus one. Zero means
  // that it has no entry.
  Array<int> idxplus1_by_fd;
};

// Returns the state that poll_init made for this base.
pollop& pollop_of(event_base& base) {
  return *static_cast<pollop*>(base.evbase);
}

// Returns an empty state, or null. It needs no system call.
BackendState* poll_init() {
  return mm_new<pollop>();
}

// Converts EV_READ and EV_WRITE to POLLIN and POLLOUT.
short poll_bits(int directions) {
  return (directions & EV_READ ? POLLIN : 0) |
         (directions & EV_WRITE ? POLLOUT : 0);
}

// Returns the descriptor's entry, and appends one if it has none.
// Returns null if there is no memory.
pollfd* entry_for(pollop& op, const event& ev) {
  const int fd = ev.ev_fd;
  if (!op.idxplus1_by_fd.grow_to_hold(fd)) return nullptr;
  if (op.idxplus1_by_fd[fd] == 0) {
    if (!op.event_set.grow_to_hold(op.nfds)) return nullptr;
    op.idxplus1_by_fd[fd] = op.nfds + 1;
    op.event_set[op.nfds++] = {.fd = fd};
    trace(Step::pollfd_appended, ev, op.nfds - 1, fd);
  }
  return &op.event_set[op.idxplus1_by_fd[fd] - 1];
}

// Removes the entry at `position`. The order of entries does not
// matter, so the last one moves into the gap.
void remove_entry(pollop& op, const event& ev, int position) {
  op.idxplus1_by_fd[ev.ev_fd] = 0;
  const pollfd last = op.event_set[--op.nfds];
  trace(Step::pollfd_removed, ev, position, ev.ev_fd);
  if (position == op.nfds) return;
  op.idxplus1_by_fd[last.fd] = position + 1;
  op.event_set[position] = last;
  trace(Step::pollfd_moved, *ev.ev_base, position, last.fd);
}

// Adds the event's directions to its descriptor's entry. Returns 0
// or -1. The kernel first sees the change in the next wait.
int poll_add(event_base& base, event& ev) {
  const TraceFrame frame;
  pollop& op = pollop_of(base);
  if (!slots_reserve(op.slots, ev)) return -1;
  pollfd* entry = entry_for(op, ev);
  if (!entry) return -1;

  Slots& slots = op.slots[ev.ev_fd];
  const int wanted = directions_of(slots) | directions_of(ev);
  entry->events = poll_bits(wanted);
  trace(Step::descriptor_watched, ev, wanted, ev.ev_fd);
  slots_fill(slots, ev);
  return 0;
}

// Removes the event's directions from its descriptor's entry, and
// the entry too if no direction is left. Returns 0, or -1 if there
// is no entry.
int poll_del(event_base& base, event& ev) {
  const TraceFrame frame;
  pollop& op = pollop_of(base);
  const int fd = ev.ev_fd;
  if (!op.idxplus1_by_fd.holds(fd) || !op.idxplus1_by_fd[fd]) {
    trace(Step::unwatch_refused, ev, ENOENT, fd);
    return -1;
  }
  slots_empty(op.slots[fd], ev);

  const int position = op.idxplus1_by_fd[fd] - 1;
  const int wanted = directions_of(op.slots[fd]);
  op.event_set[position].events = poll_bits(wanted);
  trace(Step::descriptor_unwatched, ev, wanted, fd);
  if (!wanted) remove_entry(op, ev, position);
  return 0;
}

// Activates the events of one entry, if poll reported it as ready.
void examine(event_base& base, const pollfd& entry) {
  const TraceFrame frame;
  // A hang-up or an error counts as both readable and writable.
  constexpr int trouble = POLLHUP | POLLERR;
  const int ready =
      (entry.revents & (POLLIN | trouble) ? EV_READ : 0) |
      (entry.revents & (POLLOUT | trouble) ? EV_WRITE : 0);
  // A closed descriptor reports only POLLNVAL. It ends every wait
  // but activates nothing, so the loop spins, as in libevent 1.4.
  trace_if<2>(entry.revents & POLLNVAL, Step::descriptor_invalid,
              base, {}, entry.fd);
  if (!ready) return;
  slots_activate(base, pollop_of(base).slots[entry.fd], entry.fd,
                 ready);
}

// Waits, then examines every entry. Returns 0 or -1. The scan
// starts at a random entry and wraps around, so that no descriptor
// is always first.
int poll_dispatch(event_base& base, Wait wait) {
  const TraceFrame frame(Cause::readiness);
  pollop& op = pollop_of(base);
  const std::span entries = std::span(op.event_set).first(op.nfds);
  const int ready = wait_with_poll(base, entries, wait);
  if (!backend_woke(base, ready)) return -1;
  if (ready <= 0 || entries.empty()) return 0;

  const int start = static_cast<int>((random() + 1) % op.nfds);
  trace(Step::scan_started, base, op.nfds, start);
  for (int i = 0; i < op.nfds; ++i)
    examine(base, entries[(start + i) % op.nfds]);
  return 0;
}

// Frees the state. The kernel holds nothing between waits.
void poll_dealloc(event_base& base) {
  mm_delete(&pollop_of(base));
}

}  // namespace

const eventop pollops = {
    .name = "poll",
    .method = Method::poll,
    .off_switch = "EVENT_NOPOLL",
    .init = poll_init,
    .add = poll_add,
    .del = poll_del,
    .dispatch = poll_dispatch,
    .dealloc = poll_dealloc,
};

}  // namespace loopscope
