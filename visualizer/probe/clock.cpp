#include "probe/clock.h"

#include <sys/time.h>

#include <algorithm>

#include "probe/recorder.h"
#include "probe/system.h"

namespace loopscope::probe {

constinit std::atomic<bool> virtual_time{false};

namespace {

// Fixed, so that every run under the virtual clock reads the same times.
constexpr Time virtual_monotonic_origin = 1000 * million;
constexpr Time virtual_wall_origin = 1'700'000'000 * million;

constinit bool ours = false;
constinit Time monotonic_origin = 0;
constinit std::atomic<Time> wall_origin{0};

// See `stands`.
constinit std::atomic<Time> state{1};

// The kernel's alarm is put aside while the clock stands.
constinit itimerval suspended_alarm{};
constinit std::atomic<bool> alarm_suspended{false};

constinit std::array<std::int64_t, 3> efforts{};

Time reading_of(Time word) {
  return stands(word) ? word >> 1 : system_time(CLOCK_MONOTONIC) - (word >> 1);
}

bool is_wall(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
}

}  // namespace

void set_clocks_going() {
  ours = settings.managed();
  virtual_time = settings.virtual_clock;
  monotonic_origin = virtual_time ? virtual_monotonic_origin : system_time(CLOCK_MONOTONIC);
  wall_origin = virtual_time ? virtual_wall_origin : system_time(CLOCK_REALTIME);
  state = virtual_time ? 1 : monotonic_origin << 1;
}

Time now() {
  return reading_of(state.load(std::memory_order_relaxed));
}

Time step_time() {
#ifdef __x86_64__
  constexpr std::uint64_t cycles_per_reading = 2048;
  static constinit thread_local std::uint64_t read_at = 0;
  static constinit thread_local Time reading = 0;
  if (time_is_virtual()) return now();
  const std::uint64_t cycles = __builtin_ia32_rdtsc();
  if (cycles - read_at > cycles_per_reading) {
    read_at = cycles;
    reading = now();
  }
  return reading;
#else
  return now();
#endif
}

void publish_clock() {
  if (channel) channel->clock = state.load();
}

void stop_clock() {
  Time word = state;
  if (stands(word) || !state.compare_exchange_strong(word, reading_of(word) << 1 | 1)) return;
  publish_clock();
  const itimerval off{};
  itimerval left{};
  syscall(SYS_setitimer, ITIMER_REAL, &off, &left);
  // One that repeats reads as 0 while its signal is pending.
  if (!timerisset(&left.it_value)) left.it_value = left.it_interval;
  if (!timerisset(&left.it_value)) return;
  suspended_alarm = left;
  alarm_suspended = true;
}

void start_clock() {
  Time word = state;
  if (!stands(word) || time_is_virtual()) return;
  state.compare_exchange_strong(word, (system_time(CLOCK_MONOTONIC) - (word >> 1)) << 1);
  publish_clock();
  if (alarm_suspended.exchange(false)) {
    syscall(SYS_setitimer, ITIMER_REAL, &suspended_alarm, nullptr);
  }
}

bool clocks_are_ours() {
  return ours;
}

void jump_to(Time time) {
  efforts = {};
  if (time > now()) state = time << 1 | 1;
  publish_clock();
}

void leave_virtual_time() {
  virtual_time = false;
  start_clock();
}

bool spend(Effort effort) {
  struct Price {
    std::int64_t free;
    Time each;
  };
  constexpr std::array<Price, 3> prices{{{1000, 10}, {1000, 100}, {1'000'000, 1}}};
  const auto kind = static_cast<std::size_t>(effort);
  if (++efforts[kind] <= prices[kind].free) return false;
  state += prices[kind].each << 1;
  return true;
}

void forgive_empty_waits() {
  efforts[static_cast<std::size_t>(Effort::empty_wait)] = 0;
}

void step_wall_clock(Time by) {
  wall_origin += by;
}

Time origin_of(clockid_t clock) {
  return is_wall(clock) ? wall_origin.load() : monotonic_origin;
}

Time system_time(clockid_t clock) {
  timespec time{};
  NEXT(clock_gettime)(clock, &time);
  return time.tv_sec * million + time.tv_nsec / 1000;
}

Time to_time(const timespec& time) {
  constexpr std::int64_t most_seconds = 100'000'000'000;
  if (time.tv_sec > most_seconds) return never;
  return std::max<Time>(time.tv_sec, 0) * million + (time.tv_nsec + 999) / 1000;
}

Time time_after(Time delay) {
  return delay < 0 || delay == never ? never : now() + delay;
}

Time to_time(const timeval& time) {
  return to_time(timespec{.tv_sec = time.tv_sec, .tv_nsec = time.tv_usec * 1000});
}

Time time_until(Time deadline) {
  constexpr Time day = 86'400 * million;
  return deadline == never ? day : std::clamp<Time>(deadline - now(), 0, day);
}

bool is_valid_time(const timespec* time) {
  return is_readable(time) && time->tv_sec >= 0 && time->tv_nsec >= 0 &&
         time->tv_nsec < 1000 * million;
}

Time time_of_reading(clockid_t clock, const timespec& reading) {
  const Time time = to_time(reading);
  return time == never ? never : time - origin_of(clock);
}

}  // namespace loopscope::probe
