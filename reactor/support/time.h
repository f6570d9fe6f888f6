// Arithmetic on timeval, the C API's type for time: whole seconds
// and microseconds. In libevent: the macros evutil_timeradd,
// evutil_timersub and evutil_timercmp of evutil.h.
#pragma once

#include <sys/time.h>

#include <algorithm>
#include <chrono>
#include <compare>
#include <ctime>
#include <optional>

namespace loopscope {

using Duration = std::chrono::microseconds;

// How long the loop may sleep. Empty means without limit.
using Wait = std::optional<Duration>;

inline constexpr long microseconds_per_second = 1'000'000;

// Limits a number of seconds to about 30,000 years, so that sums
// cannot overflow. Programs often pass LONG_MAX to mean "never".
constexpr long within_reason(long number) {
  constexpr long most = 1'000'000'000'000;
  return std::clamp(number, -most, most);
}

constexpr timeval operator+(timeval a, timeval b) {
  timeval sum{within_reason(a.tv_sec) + within_reason(b.tv_sec),
              a.tv_usec + within_reason(b.tv_usec)};
  if (sum.tv_usec >= microseconds_per_second) {
    ++sum.tv_sec;
    sum.tv_usec -= microseconds_per_second;
  }
  return sum;
}

constexpr timeval operator-(timeval a, timeval b) {
  timeval gap{a.tv_sec - b.tv_sec, a.tv_usec - b.tv_usec};
  if (gap.tv_usec < 0) {
    --gap.tv_sec;
    gap.tv_usec += microseconds_per_second;
  }
  return gap;
}

constexpr std::strong_ordering operator<=>(timeval a, timeval b) {
  if (a.tv_sec != b.tv_sec) return a.tv_sec <=> b.tv_sec;
  return a.tv_usec <=> b.tv_usec;
}

constexpr bool operator==(timeval a, timeval b) {
  return a.tv_sec == b.tv_sec && a.tv_usec == b.tv_usec;
}

// Converts a timeval to a number of microseconds.
constexpr Duration to_duration(timeval time) {
  return std::chrono::seconds{within_reason(time.tv_sec)} +
         Duration{within_reason(time.tv_usec)};
}

// Converts microseconds, which must not be negative, to a timeval.
constexpr timeval to_timeval(Duration time) {
  return {time.count() / microseconds_per_second,
          time.count() % microseconds_per_second};
}

// Returns the time on one of the kernel's clocks, if it exists.
inline std::optional<timeval> read_clock(clockid_t clock) {
  timespec now;
  if (clock_gettime(clock, &now) == -1) return std::nullopt;
  return timeval{now.tv_sec, now.tv_nsec / 1000};
}

// Returns the time of day. This clock can be set, even backwards.
inline timeval wall_clock() {
  timeval now{};
  gettimeofday(&now, nullptr);
  return now;
}

}  // namespace loopscope
