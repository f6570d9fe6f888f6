// The poll back end. The set of descriptors is an array of ours, so
// a change costs no system call, but every wait gives the kernel
// the whole array. In libevent: poll.c.
#include "backend/wait.h"
#include "modern/internal/events.h"

namespace loopscope {
namespace {

struct pollop {
  Array<pollfd> event_set;       // one entry for each descriptor
  int nfds = 0;                  // how many entries are in use
  Array<pollfd> event_set_copy;  // used by a base that has a lock
};

// Returns the state that poll_init made for this base.
pollop& pollop_of(event_base& base) {
  return *static_cast<pollop*>(base.evbase);
}

// Returns a state with an empty array, or null.
void* poll_init(event_base& /*base*/) {
  return mm_new<pollop>();
}

// Converts libevent's conditions to poll's bits.
short poll_bits(short events) {
  return (events & EV_READ ? POLLIN : 0) |
         (events & EV_WRITE ? POLLOUT : 0) |
         (events & EV_CLOSED ? POLLRDHUP : 0);
}

// Converts poll's bits to libevent's conditions. A descriptor that
// has an error, or is not open, counts as readable and writable, so
// that a callback uses it and gets the error.
short poll_conditions(int bits) {
  if (bits & (POLLHUP | POLLERR | POLLNVAL))
    bits |= POLLIN | POLLOUT;
  return (bits & POLLIN ? EV_READ : 0) |
         (bits & POLLOUT ? EV_WRITE : 0) |
         (bits & POLLRDHUP ? EV_CLOSED : 0);
}

// Adds conditions to the descriptor's entry, and makes the entry if
// there is none. `idxplus1` is its index plus 1, so no search is
// needed. Returns 0, or -1 if there is no memory.
int poll_add(event_base& base, int fd, short /*old*/, short events,
             int& idxplus1) {
  pollop& op = pollop_of(base);
  if (idxplus1 == 0) {
    if (!op.event_set.grow_to_hold(op.nfds)) return -1;
    op.event_set[op.nfds] = {.fd = fd};
    idxplus1 = ++op.nfds;
  }
  pollfd& entry = op.event_set[idxplus1 - 1];
  entry.events |= poll_bits(events);
  trace(Step::descriptor_watched, base,
        poll_conditions(entry.events), fd);
  return 0;
}

// Removes conditions from the descriptor's entry, and removes the
// entry if none is left. Returns 0, or -1 if there is no entry.
int poll_del(event_base& base, int fd, short /*old*/, short events,
             int& idxplus1) {
  if (idxplus1 == 0) return -1;
  pollop& op = pollop_of(base);
  pollfd& entry = op.event_set[idxplus1 - 1];
  entry.events &= ~poll_bits(events);
  trace(Step::descriptor_unwatched, base,
        poll_conditions(entry.events), fd);
  if (entry.events != 0) return 0;
  // The array has no gaps, so the last entry moves into this one.
  entry = op.event_set[--op.nfds];
  base.io[entry.fd]->fdinfo = idxplus1;
  idxplus1 = 0;
  return 0;
}

// Waits in poll, and activates the events of the ready descriptors.
// Returns 0, or -1 on failure.
int poll_dispatch(event_base& base, Wait wait) {
  const TraceFrame frame;
  pollop& op = pollop_of(base);
  const int nfds = op.nfds;
  std::span<pollfd> entries = std::span(op.event_set).first(nfds);
  // During the wait another thread may change or move the array.
  if (base.th_base_lock) {
    if (!op.event_set_copy.grow_to(op.event_set.size())) return -1;
    std::ranges::copy(entries, op.event_set_copy.begin());
    entries = std::span(op.event_set_copy).first(nfds);
  }

  int ready = 0;
  {
    const BaseUnlock unlock(base);
    ready = wait_with_poll(base, entries, wait);
  }
  if (ready == -1) return result_of_failed_wait(base);
  if (ready == 0) return 0;

  // poll returns how many are ready but not which, so every entry
  // is checked.
  int i = choose_scan_start(base, nfds);
  for (int left = nfds; left > 0; --left) {
    if (const short bits = entries[i].revents)
      report_ready(base, entries[i].fd, poll_conditions(bits));
    if (++i == nfds) i = 0;
  }
  return 0;
}

// Frees the arrays.
void poll_dealloc(event_base& base) {
  mm_delete(&pollop_of(base));
}

}  // namespace

constinit const eventop pollops = {
    .name = "poll",
    .method = Method::poll,
    .off_switch = "EVENT_NOPOLL",
    .features = EV_FEATURE_FDS | EV_FEATURE_EARLY_CLOSE,
    .init = poll_init,
    .add = poll_add,
    .del = poll_del,
    .dispatch = poll_dispatch,
    .dealloc = poll_dealloc,
};

}  // namespace loopscope
