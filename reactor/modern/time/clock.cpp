// The time as a base sees it. Deadlines are on a monotonic clock,
// which nobody can set, so changing the time of day makes no timer
// early or late. In libevent: event.c and evutil_time.c.
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// tv_clock_diff is measured again after this many seconds.
constexpr time_t CLOCK_SYNC_INTERVAL = 5;

// Returns the wall clock, adjusted so that it stands still instead
// of going back. It is used only if there is no monotonic clock.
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

// Reads the chosen clock, and returns its time.
timeval evutil_gettime_monotonic_(evutil_monotonic_timer& timer) {
  if (!timer.monotonic_clock) return adjust_monotonic_time(timer);
  return read_clock(*timer.monotonic_clock).value_or(timeval{});
}

// Updates tv_clock_diff, which converts the base's time to a time
// of day. The difference seldom changes, so it is seldom measured.
void sync_with_wall_clock(event_base& base, timeval now) {
  const auto last = base.last_updated_clock_diff;
  if (last && now.tv_sec <= *last + CLOCK_SYNC_INTERVAL) return;
  base.tv_clock_diff = wall_clock() - now;
  base.last_updated_clock_diff = now.tv_sec;
}

}  // namespace

// Chooses the clock. The coarse one is faster to read, but advances
// only once in each kernel tick, so a timer may seem a few
// milliseconds early or late.
void evutil_configure_monotonic_time_(evutil_monotonic_timer& timer,
                                      bool precise) {
  if (!precise && read_clock(CLOCK_MONOTONIC_COARSE)) {
    timer.monotonic_clock = CLOCK_MONOTONIC_COARSE;
  } else if (read_clock(CLOCK_MONOTONIC)) {
    timer.monotonic_clock = CLOCK_MONOTONIC;
  }
}

// Returns the cached time if there is one, and otherwise reads the
// clock.
timeval gettime(event_base& base) {
  if (const auto& cached = base.tv_cache) {
    trace(Step::cached_time_used, base, to_duration(*cached));
    return *cached;
  }
  const timeval now =
      evutil_gettime_monotonic_(base.monotonic_timer);
  trace<-2, -1>(Step::clock_read, base, to_duration(now));
  sync_with_wall_clock(base, now);
  return now;
}

// Reads the clock once for all the callbacks that follow. Time then
// stands still for them: a timer that a slow callback adds is
// counted from too early a time.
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

// Empties the cache, so that gettime reads the clock again.
void clear_time_cache(event_base& base) {
  trace_if<2>(base.tv_cache.has_value(), Step::time_cache_cleared,
              base);
  base.tv_cache.reset();
}

}  // namespace loopscope

using namespace loopscope;

// Updates the cached time if the loop is running. A slow callback
// can call this before it adds a timer. Returns 0, or -1 if there
// is no base.
int event_base_update_cache_time(event_base* base) {
  const TraceFrame frame;
  if (!base) base = current_base;
  if (!base) return -1;
  const BaseLock lock(*base);
  if (base->running_loop) update_time_cache(*base);
  return 0;
}

// Stores the time of day in `tv`. During callbacks it uses the
// cached time, and does not read a clock.
int event_base_gettimeofday_cached(event_base* base, timeval* tv) {
  const TraceFrame frame;
  if (!base) base = current_base;
  if (!base) return gettimeofday(tv, nullptr);
  const BaseLock lock(*base);
  *tv = base->tv_cache ? *base->tv_cache + base->tv_clock_diff
                       : wall_clock();
  return 0;
}

// Stores in `tv` the time on the clock that deadlines use. It never
// uses the cache. Returns 0, or -1 for a null argument.
int event_gettime_monotonic(event_base* base, timeval* tv) {
  const TraceFrame frame;
  if (!base || !tv) return -1;
  const BaseLock lock(*base);
  *tv = evutil_gettime_monotonic_(base->monotonic_timer);
  return 0;
}
