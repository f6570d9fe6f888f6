// The program's ways of reading the time and of sleeping.
#include <sys/time.h>

#include <algorithm>

#include "probe/attach.h"
#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/outside.h"
#include "probe/own_work.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/timers.h"
#include "probe/turns.h"
#include "probe/waiting.h"

namespace loopscope::probe {
namespace {

bool is_monotonic(clockid_t clock) {
  return clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE ||
         clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_BOOTTIME;
}

bool is_ours(clockid_t clock) {
  return clocks_are_ours() &&
         (is_monotonic(clock) || clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE);
}

timespec read_clock(clockid_t clock) {
  if (time_is_virtual() && !self.in_engine && spend(Effort::clock_read)) {
    act_while_busy();
    offer_turn();
  }
  return to_timespec(std::max<Time>(origin_of(clock) + now(), 0));
}

// Returns 0 or an errno, and what is left of the sleep. So does `call`, which is the program's.
int sleep_for(Time length, const void* caller, timespec* left, auto call,
              std::optional<SignalSet> mask = {}) {
  const ErrnoKept kept;
  const FrameId frame = frame_of_call(caller);
  if (length != never) length = std::max<Time>(length + settings.longer_sleeps, 0);
  const Time limit = length == never ? -1 : length;
  ++self.sleeps;
  forget_turns();
  announce_wait(Step::sleep_begins, frame, {.value = limit}, limit);
  int error = 0;
  if (clocks_are_ours()) {
    const Time deadline = time_after(length);
    if (wait_for({.deadline = deadline, .mask = mask}) == Woke::interrupted) error = EINTR;
    if (left && error != 0) *left = to_timespec(std::max<Time>(deadline - now(), 0));
  } else {
    self.about_to_wait = false;
    error = call();
  }
  take_step(Step::sleep_ends, frame, {.value = -error});
  return error;
}

int result_of(int error) {
  return error == 0 ? 0 : fail_with(error);
}

int error_of(int result) {
  return result == 0 ? 0 : errno;
}

}  // namespace

REPLACES int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (!is_ours(clock)) return NEXT(clock_gettime)(clock, time);
  if (settings.refuse_monotonic_clock && is_monotonic(clock)) return fail_with(EINVAL);
  *time = read_clock(clock);
  return 0;
}

// Under its own name libc's header would promise that `time` is never null, which the kernel
// allows.
REPLACES int time_of_day(timeval* time, void* zone) noexcept asm("gettimeofday");
int time_of_day(timeval* time, void* zone) noexcept {
  const int result = NEXT(gettimeofday)(time, zone);
  if (result != 0 || !time || !clocks_are_ours()) return result;
  const timespec reading = read_clock(CLOCK_REALTIME);
  *time = {.tv_sec = reading.tv_sec, .tv_usec = reading.tv_nsec / 1000};
  return 0;
}

REPLACES time_t time(time_t* copy) noexcept {
  if (!clocks_are_ours()) return NEXT(time)(copy);
  const time_t seconds = read_clock(CLOCK_REALTIME).tv_sec;
  if (copy) *copy = seconds;
  return seconds;
}

REPLACES int timespec_get(timespec* time, int base) noexcept {
  if (!clocks_are_ours() || base != TIME_UTC) return NEXT(timespec_get)(time, base);
  *time = read_clock(CLOCK_REALTIME);
  return base;
}

REPLACES int nanosleep(const timespec* length, timespec* left) {
  attach();
  const auto call = [&] { return error_of(NEXT(nanosleep)(length, left)); };
  if (!channel || !is_valid_time(length)) return NEXT(nanosleep)(length, left);
  return result_of(sleep_for(to_time(*length), CALLER, left, call));
}

REPLACES int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  attach();
  const auto call = [&] { return NEXT(clock_nanosleep)(clock, flags, time, left); };
  if (!(channel || clocks_are_ours()) || !has_timers(clock) || !is_valid_time(time)) return call();
  if ((flags & TIMER_ABSTIME) == 0) return sleep_for(to_time(*time), CALLER, left, call);
  const Time deadline = time_of_reading(clock, *time);
  return sleep_for(deadline == never ? never : std::max<Time>(deadline - now(), 0), CALLER, nullptr,
                   call);
}

REPLACES int usleep(useconds_t length) {
  attach();
  if (!channel) return NEXT(usleep)(length);
  return result_of(
      sleep_for(length, CALLER, nullptr, [&] { return error_of(NEXT(usleep)(length)); }));
}

REPLACES unsigned sleep(unsigned seconds) {
  attach();
  if (!channel) return NEXT(sleep)(seconds);
  const timespec length{.tv_sec = seconds};
  timespec left{};
  const auto call = [&] { return error_of(NEXT(nanosleep)(&length, &left)); };
  result_of(sleep_for(seconds * million, CALLER, &left, call));
  return static_cast<unsigned>(left.tv_sec);
}

REPLACES int pause() {
  if (!channel) return NEXT(pause)();
  return result_of(sleep_for(never, CALLER, nullptr, [] { return error_of(NEXT(pause)()); }));
}

REPLACES int sigsuspend(const sigset_t* mask) {
  if (!channel || !is_readable(mask)) return NEXT(sigsuspend)(mask);
  const auto call = [&] { return error_of(NEXT(sigsuspend)(mask)); };
  return result_of(sleep_for(never, CALLER, nullptr, call, set_of(*mask)));
}

// Its time limit might run out before the runner saw the thread asleep.
REPLACES int sigtimedwait(const sigset_t* signals, siginfo_t* details, const timespec* limit) {
  if (!taking_turns() || !limit || !is_valid_time(limit) || !is_readable(signals)) {
    return NEXT(sigtimedwait)(signals, details, limit);
  }
  int result = 0;
  int error = 0;
  const auto attempt = [&] {
    const timespec no_time{};
    result = NEXT(sigtimedwait)(signals, details, &no_time);
    error = errno;
    return result > 0 || error != EAGAIN;
  };
  const Woke woke = wait_for(
      {.attempt = Attempt(attempt), .deadline = time_after(to_time(*limit)), .patient = true});
  return result > 0 ? result : fail_with(woke == Woke::interrupted ? EINTR : error);
}

}  // namespace loopscope::probe
