// The poll back end. The set of descriptors is an array of ours, so
// a change costs no system call, but every wait hands the kernel
// all of it. libevent has it in poll.c.
#include "backend/wait.h"
#include "modern/internal/base_lock.h"

namespace loopscope {
namespace {

// From libevent's conditions to poll's bits.
short poll_bits(short events) {
  return (events & EV_READ ? POLLIN : 0) |
         (events & EV_WRITE ? POLLOUT : 0) |
         (events & EV_CLOSED ? POLLRDHUP : 0);
}

// And back. A descriptor that is broken, or not even open, counts
// as ready, so that a callback tries it and meets the error.
short conditions_of(int bits) {
  if (bits & (POLLHUP | POLLERR | POLLNVAL))
    bits |= POLLIN | POLLOUT;
  return (bits & POLLIN ? EV_READ : 0) |
         (bits & POLLOUT ? EV_WRITE : 0) |
         (bits & POLLRDHUP ? EV_CLOSED : 0);
}

class PollBackend final : public Backend {
 public:
  using Backend::Backend;

  // `idxplus1` spares a search for the descriptor's entry.
  int add(int fd, short /*old*/, short events,
          int& idxplus1) override {
    if (idxplus1 == 0) {
      if (!event_set_.grow_to_hold(nfds_)) return -1;
      event_set_[nfds_] = {.fd = fd};
      idxplus1 = ++nfds_;
    }
    const short bits = event_set_[idxplus1 - 1].events |=
        poll_bits(events);
    trace(Step::descriptor_watched, base_, conditions_of(bits), fd);
    return 0;
  }

  int del(int fd, short /*old*/, short events,
          int& idxplus1) override {
    if (idxplus1 == 0) return -1;
    pollfd& entry = event_set_[idxplus1 - 1];
    const short bits = entry.events &= ~poll_bits(events);
    trace(Step::descriptor_unwatched, base_, conditions_of(bits),
          fd);
    if (bits != 0) return 0;
    // The array has no gaps, so the last entry moves into this one.
    entry = event_set_[--nfds_];
    base_.io[entry.fd]->fdinfo = idxplus1;
    idxplus1 = 0;
    return 0;
  }

  int dispatch(Wait wait) override {
    const TraceFrame frame;
    std::span<pollfd> entries = std::span(event_set_).first(nfds_);
    // During the wait another thread may change or move the array.
    if (base_.th_base_lock) {
      if (!event_set_copy_.grow_to(event_set_.size())) return -1;
      std::ranges::copy(entries, event_set_copy_.begin());
      entries = std::span(event_set_copy_).first(nfds_);
    }
    const int ready = wait_unlocked(entries, wait);
    if (ready == -1) return failed_wait();
    if (ready > 0) scan(entries);
    return 0;
  }

 private:
  int wait_unlocked(std::span<pollfd> entries, Wait wait) {
    const TraceFrame frame;
    const BaseUnlock unlock(base_);
    return wait_with_poll(base_, entries, wait);
  }

  // poll says how many are ready, but not which.
  void scan(std::span<const pollfd> entries) {
    const TraceFrame frame;
    const int count = static_cast<int>(entries.size());
    int at = scan_start(count);
    for (int left = count; left > 0; --left) {
      if (const short bits = entries[at].revents)
        report_ready(entries[at].fd, conditions_of(bits));
      if (++at == count) at = 0;
    }
  }

  Array<pollfd> event_set_;       // one entry for each descriptor
  int nfds_ = 0;                  // how many are in use
  Array<pollfd> event_set_copy_;  // what a locked base waits on
};

Owned<Backend> poll_init(event_base& base) {
  return make_owned<PollBackend>(base);
}

}  // namespace

constinit const eventop pollops{
    "poll", "EVENT_NOPOLL", Method::poll,
    EV_FEATURE_FDS | EV_FEATURE_EARLY_CLOSE, poll_init};

}  // namespace loopscope
