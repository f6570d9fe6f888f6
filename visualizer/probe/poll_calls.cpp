// The three ways of waiting for many descriptors. The kernel is always the one to say which are
// ready; only the sleeping is ours.
#include <sys/epoll.h>
#include <sys/select.h>

#include <algorithm>

#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/outside.h"
#include "probe/own_waits.h"
#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/waiting.h"

// What a fortified program calls.
extern "C" {
int __poll_chk(pollfd* descriptors, nfds_t count, int limit, std::size_t room);
int __ppoll_chk(pollfd* descriptors, nfds_t count, const timespec* limit, const sigset_t* mask,
                std::size_t room);
}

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

// An engine reports its own waits, and needs us only for the clock. What is malformed goes to the
// kernel too, which refuses it.
bool is_left_to_libc(const timespec* limit = nullptr, const sigset_t* mask = nullptr) {
  return (!clocks_are_ours() && (self.in_engine || !channel)) || (limit && !is_valid_time(limit)) ||
         (mask && !is_readable(mask));
}

// Returns as the call does.
int wait_on_our_clock(const Poll& poll, auto look) {
  int result = 0;
  int error = 0;
  const auto attempt = [&] {
    result = look();
    error = errno;
    return result != 0;
  };
  const auto mask = poll.mask ? std::optional(set_of(*poll.mask)) : std::nullopt;
  const Woke woke = wait_for({.attempt = Attempt(attempt),
                              .descriptors = poll.descriptors,
                              .deadline = time_after(poll.limit),
                              .mask = mask,
                              .patient = poll.limit < 0});
  if (woke == Woke::interrupted) return fail_with(EINTR);
  // These two let a pending signal in even with no time to wait.
  if (woke == Woke::timed_out && mask && poll.method != Method::epoll && admit_signals(*mask)) {
    return -1;
  }
  return result < 0 ? fail_with(error) : result;
}

// `call` is the program's own, and `look` is the same with no time to wait. `note_ready`
// is given the number of descriptors that it found.
int wait_for_any(const Poll& poll, auto look, auto call, auto note_ready) {
  const auto wait = [&] {
    if (clocks_are_ours()) return wait_on_our_clock(poll, look);
    self.about_to_wait = false;
    return call();
  };
  if (self.in_engine || self.about_to_wait || !channel) return wait();
  const auto method = static_cast<int>(poll.method);
  const auto end_with = [&](Step step, FrameId frame, int result) {
    if (result > 0) note_ready(static_cast<std::size_t>(result));
    take_step(step, frame, {result < 0 ? -errno : result, method});
    return result;
  };
  const int at_once = poll.limit == 0 ? wait() : look();
  if (at_once >= 0 && poll.method != Method::epoll) note_polled(poll.method, poll.descriptors);
  if (at_once != 0) return end_with(Step::poll_returned, frame_of_io_call(poll.caller), at_once);
  if (poll.limit == 0) return 0;

  const FrameId frame = frame_of_call(poll.caller);
  announce_wait(Step::poll_blocks, frame, {poll.limit, method}, poll.limit);
  return end_with(Step::poll_resumes, frame, wait());
}

int wait_by_epoll(int set, epoll_event* events, int room, Time limit, const sigset_t* mask,
                  const void* caller, auto call) {
  pollfd readable{.fd = set, .events = POLLIN};
  return wait_for_any(
      {Method::epoll, {&readable, 1}, limit, mask, caller},
      [&] { return NEXT(epoll_wait)(set, events, room, 0); }, call,
      [events](std::size_t count) { note_found({events, count}); });
}

int wait_by_poll(std::span<pollfd> descriptors, Time limit, const sigset_t* mask,
                 const void* caller, auto call) {
  return wait_for_any(
      {Method::poll, descriptors, limit, mask, caller},
      [&] { return NEXT(poll)(descriptors.data(), descriptors.size(), 0); }, call,
      [descriptors](std::size_t) {
        for (const pollfd& found : descriptors) note_found(found.fd, found.revents);
      });
}

int use_poll(pollfd* descriptors, nfds_t count, int limit, const void* caller) {
  const auto call = [&] { return NEXT(poll)(descriptors, count, limit); };
  if (is_left_to_libc()) return call();
  return wait_by_poll({descriptors, count}, from_milliseconds(limit), nullptr, caller, call);
}

int use_ppoll(pollfd* descriptors, nfds_t count, const timespec* limit, const sigset_t* mask,
              const void* caller) {
  const auto call = [&] { return NEXT(ppoll)(descriptors, count, limit, mask); };
  if (is_left_to_libc(limit, mask)) return call();
  return wait_by_poll({descriptors, count}, from_timespec(limit), mask, caller, call);
}

using Sets = std::array<fd_set*, 3>;

std::size_t words_for(int count) {
  return (static_cast<std::size_t>(count) + NFDBITS - 1) / NFDBITS;
}

bool can_copy(int count, const Sets& sets) {
  constexpr int most_descriptors = 1 << 16;
  return count >= 0 && count <= (clocks_are_ours() ? most_descriptors : FD_SETSIZE) &&
         std::ranges::all_of(sets, [count](const fd_set* set) {
           return !set || is_readable(reinterpret_cast<const fd_mask*>(set), words_for(count));
         });
}

// A caller's sets may be smaller or larger than an fd_set, so they are copied a word at a time.
// A look that finds nothing clears them, and a call that fails leaves them as they were.
int wait_by_select(int count, const Sets& sets, Time limit, const sigset_t* mask,
                   const void* caller, auto call) {
  constexpr std::array<short, 3> conditions{POLLIN, POLLOUT, POLLPRI};
  const std::size_t words = words_for(count);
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
  const auto restore = [&] {
    for (std::size_t set = 0; set < sets.size(); ++set) {
      auto* bits = reinterpret_cast<fd_mask*>(sets[set]);
      for (std::size_t word = 0; bits && word < words; ++word) {
        if (bits[word] == 0) bits[word] = asked[set * words + word];
      }
    }
  };
  const auto look = [&] {
    restore();
    timeval no_time{};
    return NEXT(select)(count, sets[0], sets[1], sets[2], &no_time);
  };
  const auto note_ready = [&](std::size_t) {
    for (int fd = 0; fd < count; ++fd) {
      int found = 0;
      for (std::size_t set = 0; set < sets.size(); ++set) {
        const auto* bits = reinterpret_cast<const fd_mask*>(sets[set]);
        if (bits && (bits[fd / NFDBITS] >> fd % NFDBITS & 1) != 0) found |= conditions[set];
      }
      note_found(fd, found);
    }
  };
  const int result = wait_for_any(
      {Method::select, {watched.data(), watching}, limit, mask, caller}, look,
      [&] {
        restore();
        return call();
      },
      note_ready);
  if (result < 0) restore();
  return result;
}

}  // namespace

REPLACES int epoll_wait(int set, epoll_event* events, int room, int limit) {
  const auto call = [&] { return NEXT(epoll_wait)(set, events, room, limit); };
  if (is_left_to_libc()) return call();
  return wait_by_epoll(set, events, room, from_milliseconds(limit), nullptr, CALLER, call);
}

REPLACES int epoll_pwait(int set, epoll_event* events, int room, int limit, const sigset_t* mask) {
  const auto call = [&] { return NEXT(epoll_pwait)(set, events, room, limit, mask); };
  if (is_left_to_libc(nullptr, mask)) return call();
  return wait_by_epoll(set, events, room, from_milliseconds(limit), mask, CALLER, call);
}

REPLACES int epoll_pwait2(int set, epoll_event* events, int room, const timespec* limit,
                          const sigset_t* mask) {
  const auto call = [&] { return NEXT(epoll_pwait2)(set, events, room, limit, mask); };
  if (is_left_to_libc(limit, mask)) return call();
  return wait_by_epoll(set, events, room, from_timespec(limit), mask, CALLER, call);
}

REPLACES int poll(pollfd* descriptors, nfds_t count, int limit) {
  return use_poll(descriptors, count, limit, CALLER);
}

REPLACES int __poll_chk(pollfd* descriptors, nfds_t count, int limit, std::size_t room) {
  if (room / sizeof(pollfd) < count) return NEXT(__poll_chk)(descriptors, count, limit, room);
  return use_poll(descriptors, count, limit, CALLER);
}

REPLACES int ppoll(pollfd* descriptors, nfds_t count, const timespec* limit, const sigset_t* mask) {
  return use_ppoll(descriptors, count, limit, mask, CALLER);
}

REPLACES int __ppoll_chk(pollfd* descriptors, nfds_t count, const timespec* limit,
                         const sigset_t* mask, std::size_t room) {
  if (room / sizeof(pollfd) < count)
    return NEXT(__ppoll_chk)(descriptors, count, limit, mask, room);
  return use_ppoll(descriptors, count, limit, mask, CALLER);
}

REPLACES int select(int count, fd_set* readers, fd_set* writers, fd_set* urgent, timeval* limit) {
  const auto call = [&] { return NEXT(select)(count, readers, writers, urgent, limit); };
  const Sets sets{readers, writers, urgent};
  if (is_left_to_libc() || !can_copy(count, sets) ||
      (limit && (limit->tv_sec < 0 || limit->tv_usec < 0))) {
    return call();
  }
  const Time length = limit && to_time(*limit) != never ? to_time(*limit) : -1;
  const Time deadline = time_after(length);
  const int result = wait_by_select(count, sets, length, nullptr, CALLER, call);
  if (limit && deadline != never) {
    const Time left = std::max<Time>(deadline - now(), 0);
    *limit = {.tv_sec = left / million, .tv_usec = left % million};
  }
  return result;
}

REPLACES int pselect(int count, fd_set* readers, fd_set* writers, fd_set* urgent,
                     const timespec* limit, const sigset_t* mask) {
  const auto call = [&] { return NEXT(pselect)(count, readers, writers, urgent, limit, mask); };
  const Sets sets{readers, writers, urgent};
  if (is_left_to_libc(limit, mask) || !can_copy(count, sets)) return call();
  return wait_by_select(count, sets, from_timespec(limit), mask, CALLER, call);
}

}  // namespace loopscope::probe
