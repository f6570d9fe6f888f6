// The program's ways of reading the time and of sleeping.
#include <sys/time.h>

#include <algorithm>

#include "probe/attach.h"
#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/outside.h"
#include "probe/recorder.h"
#include "probe/system.h"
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

bool is_valid(const timespec& time) {
  return time.tv_sec >= 0 && time.tv_nsec >= 0 && time.tv_nsec < 1000 * million;
}

// Returns 0 or EINTR, and what is left of the sleep.
int sleep_for(Time length, const void* caller, timespec* left, const sigset_t* mask = nullptr) {
  const ErrnoKept kept;
  const FrameId frame = frame_of_call(caller);
  const Time limit = length == never ? -1 : length;
  announce_wait(Step::sleep_begins, frame, {.value = limit}, limit);
  const Time deadline = time_after(length);
  const int error = wait_for({.deadline = deadline, .mask = mask}) == Woke::interrupted ? EINTR : 0;
  if (left && error != 0) *left = to_timespec(std::max<Time>(deadline - now(), 0));
  take_step(Step::sleep_ends, frame, {.value = -error});
  return error;
}

int result_of(int error) {
  return error == 0 ? 0 : fail_with(error);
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

REPLACES int nanosleep(const timespec* length, timespec* left) {
  attach();
  if (!channel || !length || !is_valid(*length)) return NEXT(nanosleep)(length, left);
  return result_of(sleep_for(to_time(*length), CALLER, left));
}

REPLACES int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  attach();
  const bool known = clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME;
  if (!(channel || clocks_are_ours()) || !known || !time || !is_valid(*time)) {
    return NEXT(clock_nanosleep)(clock, flags, time, left);
  }
  if ((flags & TIMER_ABSTIME) == 0) return sleep_for(to_time(*time), CALLER, left);
  const Time deadline = time_of_reading(clock, *time);
  return sleep_for(deadline == never ? never : std::max<Time>(deadline - now(), 0), CALLER,
                   nullptr);
}

REPLACES int usleep(useconds_t length) {
  attach();
  return channel ? result_of(sleep_for(length, CALLER, nullptr)) : NEXT(usleep)(length);
}

REPLACES unsigned sleep(unsigned seconds) {
  attach();
  if (!channel) return NEXT(sleep)(seconds);
  timespec left{};
  result_of(sleep_for(seconds * million, CALLER, &left));
  return static_cast<unsigned>(left.tv_sec);
}

REPLACES int pause() {
  return channel ? result_of(sleep_for(never, CALLER, nullptr)) : NEXT(pause)();
}

REPLACES int sigsuspend(const sigset_t* mask) {
  return channel ? result_of(sleep_for(never, CALLER, nullptr, mask)) : NEXT(sigsuspend)(mask);
}

}  // namespace loopscope::probe
