// The poll back end. The list of descriptors is an array of ours,
// so a change costs no system call. But every wait hands the whole
// array to the kernel, and then has to search it for the answers.
// The namesakes are in poll.c.
#include <cerrno>
#include <cstdlib>

#include "backend/wait.h"
#include "classic/base.h"
#include "classic/slots.h"

namespace loopscope {
namespace {

struct pollop : BackendState {
  Array<pollfd> event_set;  // an entry a descriptor, without gaps
  int nfds = 0;             // how many entries are in use
  // Where each descriptor's entry is. One is added, so that zero
  // can mean that it has none.
  Array<int> idxplus1_by_fd;
};

// What poll_init made for this base.
pollop& pollop_of(event_base& base) {
  return *static_cast<pollop*>(base.evbase);
}

// The kernel keeps nothing between waits, so it is not involved.
BackendState* poll_init() {
  return mm_new<pollop>();
}

// Our directions, in poll's words.
short poll_bits(int directions) {
  return (directions & EV_READ ? POLLIN : 0) |
         (directions & EV_WRITE ? POLLOUT : 0);
}

// Finds the descriptor's entry, or appends one. Null without
// memory.
pollfd* entry_for(pollop& op, const event& ev) {
  const int fd = ev.ev_fd;
  if (!op.idxplus1_by_fd.grow_to_hold(fd)) return nullptr;
  if (op.idxplus1_by_fd[fd] == 0) {
    if (!op.event_set.grow_to_hold(op.nfds)) return nullptr;
    op.event_set[op.nfds] = {.fd = fd};
    op.idxplus1_by_fd[fd] = ++op.nfds;
    trace(Step::pollfd_appended, ev, op.nfds - 1, fd);
  }
  return &op.event_set[op.idxplus1_by_fd[fd] - 1];
}

// Order does not matter, so the last entry fills the gap.
void remove_entry(pollop& op, const event& ev, int position) {
  op.idxplus1_by_fd[ev.ev_fd] = 0;
  const pollfd last = op.event_set[--op.nfds];
  trace(Step::pollfd_removed, ev, position, ev.ev_fd);
  if (position == op.nfds) return;
  op.event_set[position] = last;
  op.idxplus1_by_fd[last.fd] = position + 1;
  trace(Step::pollfd_moved, *ev.ev_base, position, last.fd);
}

// Only takes a note. The kernel first hears of it in the next wait.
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

// The entry stays while the other direction is still wanted.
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

// Acts on what the kernel wrote into one entry.
void examine(event_base& base, const pollfd& entry) {
  // A closed descriptor ends every wait at once and wakes nobody,
  // so the loop spins. libevent 1.4 does the same.
  if (entry.revents & POLLNVAL)
    trace(Step::descriptor_invalid, base, {}, entry.fd);

  // A hang-up or an error wakes reader and writer alike.
  constexpr int trouble = POLLHUP | POLLERR;
  const int ready =
      (entry.revents & (POLLIN | trouble) ? EV_READ : 0) |
      (entry.revents & (POLLOUT | trouble) ? EV_WRITE : 0);
  if (!ready) return;
  slots_activate(base, pollop_of(base).slots[entry.fd], entry.fd,
                 ready);
}

// The scan starts at a random entry and goes round, so that no
// descriptor is always served first.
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

// There is only memory to release.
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
