// The loop's idea of "now". The namesakes are in event.c.
#pragma once

#include "classic/base.h"
#include "support/time.h"
#include "trace/trace.h"

namespace loopscope {

// Prefers the monotonic clock, which nobody can set, if it works.
void detect_monotonic();

// Asks the kernel for the time, whatever the cache holds.
timeval current_time();

// The time as the loop sees it. After a wait that is the cached
// time, however long the callbacks take: it saves a clock reading
// for each timer, and makes the next one late after a slow
// callback.
inline timeval gettime(event_base& base) {
  if (base.tv_cache.tv_sec != 0) {
    trace(Step::cached_time_used, base, to_duration(base.tv_cache));
    return base.tv_cache;
  }
  const timeval now = current_time();
  trace(Step::clock_read, base, to_duration(now));
  return now;
}

// Fills the cache, just after a wait.
void update_time_cache(event_base& base);

// Empties the cache, when time is about to pass unseen.
void clear_time_cache(event_base& base);

// Notes the time in event_tv, for timeout_correct to compare with.
void remember_time(event_base& base);

// Moves every deadline back if the clock was set back.
void timeout_correct(event_base& base);

}  // namespace loopscope
