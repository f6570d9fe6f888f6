#include "modern/internal/clock.h"

#include "modern/internal/base_lock.h"

namespace loopscope {
namespace {

// How many seconds old tv_clock_diff may grow.
constexpr time_t CLOCK_SYNC_INTERVAL = 5;

// The last resort: the wall clock, made to stand still wherever it
// would step back (evutil_time.c).
timeval adjust_monotonic_time(evutil_monotonic_timer& timer) {
  const timeval now = wall_clock() + timer.adjust_monotonic_clock;
  if (now < timer.last_time) {
    timer.adjust_monotonic_clock =
        timer.adjust_monotonic_clock + (timer.last_time - now);
  } else {
    timer.last_time = now;
  }
  return timer.last_time;
}

// Reads the chosen clock (evutil_time.c).
timeval evutil_gettime_monotonic_(evutil_monotonic_timer& timer) {
  if (!timer.monotonic_clock) return adjust_monotonic_time(timer);
  return read_clock(*timer.monotonic_clock).value_or(timeval{});
}

// Programs are told times of day, so the base keeps the gap between
// the two clocks. It seldom changes, and is seldom measured.
void sync_with_wall_clock(event_base& base, timeval now) {
  const auto last = base.last_updated_clock_diff;
  if (last && now.tv_sec <= *last + CLOCK_SYNC_INTERVAL) return;
  base.tv_clock_diff = wall_clock() - now;
  base.last_updated_clock_diff = now.tv_sec;
}

}  // namespace

// The coarse clock is cheaper to read, but moves only once a kernel
// tick, so a timer may seem a few milliseconds early or late.
void evutil_configure_monotonic_time_(evutil_monotonic_timer& timer,
                                      bool precise) {
  if (!precise && read_clock(CLOCK_MONOTONIC_COARSE)) {
    timer.monotonic_clock = CLOCK_MONOTONIC_COARSE;
  } else if (read_clock(CLOCK_MONOTONIC)) {
    timer.monotonic_clock = CLOCK_MONOTONIC;
  }
}

timeval gettime(event_base& base) {
  if (const auto& cached = base.tv_cache) {
    trace(Step::cached_time_used, base, to_duration(*cached));
    return *cached;
  }
  const timeval now =
      evutil_gettime_monotonic_(base.monotonic_timer);
  trace(Step::clock_read, base, to_duration(now));
  sync_with_wall_clock(base, now);
  return now;
}

// The price of the cache is that time stands still for the
// callbacks: a timer added by a slow one counts from too early.
void update_time_cache(event_base& base) {
  const TraceFrame frame;
  clear_time_cache(base);
  if (base.flags & EVENT_BASE_FLAG_NO_CACHE_TIME) {
    trace(Step::time_not_cached, base);
    return;
  }
  base.tv_cache = gettime(base);
  trace(Step::time_cached, base, to_duration(*base.tv_cache));
}

void clear_time_cache(event_base& base) {
  if (!base.tv_cache) return;
  base.tv_cache.reset();
  trace(Step::time_cache_cleared, base);
}

}  // namespace loopscope

using namespace loopscope;

// Lets a slow callback bring the cache up to date (event.c).
int event_base_update_cache_time(event_base* base) {
  const TraceFrame frame;
  if (!base) base = current_base;
  if (!base) return -1;
  const BaseLock lock(*base);
  if (base->running_loop) update_time_cache(*base);
  return 0;
}

// The time of day without asking the kernel (event.c).
int event_base_gettimeofday_cached(event_base* base, timeval* tv) {
  const TraceFrame frame;
  if (!base) base = current_base;
  if (!base) return gettimeofday(tv, nullptr);
  const BaseLock lock(*base);
  *tv = base->tv_cache ? *base->tv_cache + base->tv_clock_diff
                       : wall_clock();
  return 0;
}

// The clock that deadlines are on, past the cache (event.c).
int event_gettime_monotonic(event_base* base, timeval* tv) {
  const TraceFrame frame;
  if (!base || !tv) return -1;
  const BaseLock lock(*base);
  *tv = evutil_gettime_monotonic_(base->monotonic_timer);
  return 0;
}
