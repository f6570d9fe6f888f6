// A clock that never goes back, for a program to read without a
// base (evutil_time.c).
#include <event2/util.h>

#include "support/memory.h"

struct evutil_monotonic_timer {
  clockid_t kernel_clock = CLOCK_MONOTONIC;
};

::evutil_monotonic_timer* evutil_monotonic_timer_new() {
  return loopscope::mm_new<::evutil_monotonic_timer>();
}

void evutil_monotonic_timer_free(::evutil_monotonic_timer* timer) {
  loopscope::mm_delete(timer);
}

// The coarse clock is cheaper to read, but moves only once in a few
// milliseconds. Either flag asks for the fine one.
int evutil_configure_monotonic_time(::evutil_monotonic_timer* timer,
                                    int flags) {
  const bool fine = flags & (EV_MONOT_PRECISE | EV_MONOT_FALLBACK);
  timer->kernel_clock =
      fine ? CLOCK_MONOTONIC : CLOCK_MONOTONIC_COARSE;
  return 0;
}

int evutil_gettime_monotonic(::evutil_monotonic_timer* timer,
                             timeval* now) {
  timespec reading{};
  if (clock_gettime(timer->kernel_clock, &reading) != 0) return -1;
  *now = {reading.tv_sec, reading.tv_nsec / 1000};
  return 0;
}
