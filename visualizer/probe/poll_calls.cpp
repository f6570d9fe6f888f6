// The three ways of waiting for many descriptors. The kernel is always the one to say which are
// ready; only the sleeping is ours.
#include <sys/epoll.h>
#include <sys/select.h>

#include <algorithm>

#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/waiting.h"

namespace loopscope::probe {
namespace {

struct Poll {
  Method method;
  std::span<pollfd> descriptors;
  Time limit;  // -1 for none
  const sigset_t* mask;
  const void* caller;
};

Time from_milliseconds(int limit) {
  return limit < 0 ? -1 : Time{limit} * 1000;
}

Time from_timespec(const timespec* limit) {
  return limit && to_time(*limit) != never ? to_time(*limit) : -1;
}

// An engine reports its own waits, and needs us only for the clock.
bool is_left_to_libc() {
  return !clocks_are_ours() && (self.in_engine || !channel);
}

// `look` makes the call with no timeout.
int wait_for_any(const Poll& poll, auto look) {
  int result = 0;
  int error = 0;
  const auto attempt = [&] {
    result = look();
    error = errno;
    return result != 0;
  };
  const bool is_step = !self.in_engine && !self.about_to_wait && poll.limit != 0;
  if (is_step && attempt()) return result;

  const FrameId frame = is_step ? frame_of_call(poll.caller) : 0;
  const auto method = static_cast<int>(poll.method);
  if (is_step) announce_wait(Step::poll_blocks, frame, {poll.limit, method}, poll.limit);
  const Woke woke = wait_for({.attempt = Attempt(attempt),
                              .descriptors = poll.descriptors,
                              .deadline = time_after(poll.limit),
                              .mask = poll.mask});
  if (woke == Woke::interrupted) error = EINTR;
  const bool failed = woke == Woke::interrupted || result < 0;
  if (is_step) take_step(Step::poll_resumes, frame, {failed ? -error : result, method});
  return failed ? fail_with(error) : result;
}

int wait_by_epoll(int set, epoll_event* events, int room, Time limit, const sigset_t* mask,
                  const void* caller) {
  pollfd readable{.fd = set, .events = POLLIN};
  return wait_for_any({Method::epoll, {&readable, 1}, limit, mask, caller},
                      [&] { return NEXT(epoll_wait)(set, events, room, 0); });
}

int wait_by_poll(std::span<pollfd> descriptors, Time limit, const sigset_t* mask,
                 const void* caller) {
  return wait_for_any({Method::poll, descriptors, limit, mask, caller},
                      [&] { return NEXT(poll)(descriptors.data(), descriptors.size(), 0); });
}

// A caller's sets may be smaller or larger than an fd_set, so they are copied a word at a time.
int wait_by_select(int count, const std::array<fd_set*, 3>& sets, Time limit, const sigset_t* mask,
                   const void* caller) {
  constexpr std::array<short, 3> conditions{POLLIN, POLLOUT, POLLPRI};
  const std::size_t words = (static_cast<std::size_t>(count) + NFDBITS - 1) / NFDBITS;
  auto* asked = static_cast<fd_mask*>(__builtin_alloca(sets.size() * words * sizeof(fd_mask)));
  std::array<pollfd, 256> watched;  // any beyond these are looked at after each nap
  std::size_t watching = 0;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    if (!sets[set]) continue;
    const auto* bits = reinterpret_cast<const fd_mask*>(sets[set]);
    std::copy_n(bits, words, asked + set * words);
    for (int fd = 0; fd < count && watching < watched.size(); ++fd) {
      if ((bits[fd / NFDBITS] >> fd % NFDBITS & 1) != 0)
        watched[watching++] = {fd, conditions[set]};
    }
  }
  return wait_for_any({Method::select, {watched.data(), watching}, limit, mask, caller}, [&] {
    for (std::size_t set = 0; set < sets.size(); ++set) {
      if (sets[set]) std::copy_n(asked + set * words, words, reinterpret_cast<fd_mask*>(sets[set]));
    }
    timeval no_time{};
    return NEXT(select)(count, sets[0], sets[1], sets[2], &no_time);
  });
}

bool select_is_left_to_libc(int count) {
  constexpr int most_descriptors = 1 << 16;
  return is_left_to_libc() || count < 0 || count > (clocks_are_ours() ? most_descriptors : 256);
}

}  // namespace

REPLACES int epoll_wait(int set, epoll_event* events, int room, int limit) {
  if (is_left_to_libc()) return NEXT(epoll_wait)(set, events, room, limit);
  return wait_by_epoll(set, events, room, from_milliseconds(limit), nullptr, CALLER);
}

REPLACES int epoll_pwait(int set, epoll_event* events, int room, int limit, const sigset_t* mask) {
  if (is_left_to_libc()) return NEXT(epoll_pwait)(set, events, room, limit, mask);
  return wait_by_epoll(set, events, room, from_milliseconds(limit), mask, CALLER);
}

REPLACES int poll(pollfd* descriptors, nfds_t count, int limit) {
  if (is_left_to_libc()) return NEXT(poll)(descriptors, count, limit);
  return wait_by_poll({descriptors, count}, from_milliseconds(limit), nullptr, CALLER);
}

REPLACES int ppoll(pollfd* descriptors, nfds_t count, const timespec* limit, const sigset_t* mask) {
  if (is_left_to_libc()) return NEXT(ppoll)(descriptors, count, limit, mask);
  return wait_by_poll({descriptors, count}, from_timespec(limit), mask, CALLER);
}

REPLACES int select(int count, fd_set* readers, fd_set* writers, fd_set* urgent, timeval* limit) {
  if (select_is_left_to_libc(count) || (limit && (limit->tv_sec < 0 || limit->tv_usec < 0))) {
    return NEXT(select)(count, readers, writers, urgent, limit);
  }
  const timespec length = limit ? timespec{limit->tv_sec, limit->tv_usec * 1000} : timespec{};
  const Time wait = from_timespec(limit ? &length : nullptr);
  const Time deadline = time_after(wait);
  const int result = wait_by_select(count, {readers, writers, urgent}, wait, nullptr, CALLER);
  if (limit && deadline != never) {
    const Time left = std::max<Time>(deadline - now(), 0);
    *limit = {.tv_sec = left / million, .tv_usec = left % million};
  }
  return result;
}

REPLACES int pselect(int count, fd_set* readers, fd_set* writers, fd_set* urgent,
                     const timespec* limit, const sigset_t* mask) {
  if (select_is_left_to_libc(count)) {
    return NEXT(pselect)(count, readers, writers, urgent, limit, mask);
  }
  return wait_by_select(count, {readers, writers, urgent}, from_timespec(limit), mask, CALLER);
}

}  // namespace loopscope::probe
