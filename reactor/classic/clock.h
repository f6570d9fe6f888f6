// How the loop reads and caches the time. In libevent: event.c.
#pragma once

#include "classic/base.h"
#include "support/time.h"
#include "trace/trace.h"

namespace loopscope {

// Selects the monotonic clock if it works, since nobody can set it.
void detect_monotonic();

// Returns the time from the kernel, ignoring the cache.
timeval current_time();

// Returns the cached time if there is one, or else reads the clock.
// After a wait the cache is used, however long the callbacks take.
// That saves a clock reading for each timer, but a slow callback
// makes the next timer late.
inline timeval gettime(event_base& base) {
  if (base.tv_cache.tv_sec != 0) {
    trace(Step::cached_time_used, base, to_duration(base.tv_cache));
    return base.tv_cache;
  }
  const timeval now = current_time();
  trace(Step::clock_read, base, to_duration(now));
  return now;
}

// Reads the clock into tv_cache. The loop calls it after a wait.
void update_time_cache(event_base& base);

// Marks tv_cache as not valid, so that gettime reads the clock.
void clear_time_cache(event_base& base);

// Stores the time in event_tv, for timeout_correct to compare with.
void remember_time(event_base& base);

// Moves every deadline back if the clock was set back.
void timeout_correct(event_base& base);

}  // namespace loopscope
