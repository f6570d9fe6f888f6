#include "classic/clock.h"

#include <atomic>
#include <span>

namespace loopscope {
namespace {

// True if deadlines use the monotonic clock, false for the wall
// clock. It is atomic, since several threads may each make a base.
std::atomic<bool> use_monotonic = false;

// Subtracts `gap` from every deadline. All change by the same
// amount, so the heap stays in order.
void move_deadlines_back(event_base& base, timeval gap) {
  for (event* ev : std::span(base.timeheap.p, base.timeheap.n)) {
    ev->ev_timeout = ev->ev_timeout - gap;
    trace(Step::deadline_corrected, *ev,
          to_duration(ev->ev_timeout));
  }
}

}  // namespace

// Selects the monotonic clock, if the kernel has one.
void detect_monotonic() {
  if (read_clock(CLOCK_MONOTONIC)) use_monotonic = true;
}

// Returns the time on the selected clock.
timeval current_time() {
  if (use_monotonic) {
    if (const auto now = read_clock(CLOCK_MONOTONIC)) return *now;
  }
  return wall_clock();
}

// Reads the clock once, for all the callbacks of this iteration.
void update_time_cache(event_base& base) {
  base.tv_cache = current_time();
  trace(Step::time_cached, base, to_duration(base.tv_cache));
}

// Marks tv_cache as not valid, before the time in it becomes old.
void clear_time_cache(event_base& base) {
  trace_if(base.tv_cache.tv_sec, Step::time_cache_cleared, base);
  base.tv_cache.tv_sec = 0;
}

// Stores the time in event_tv.
void remember_time(event_base& base) {
  const TraceFrame frame;
  base.event_tv = gettime(base);
  trace(Step::event_tv_set, base, to_duration(base.event_tv));
}

// Moves every deadline back if the wall clock was set back. Without
// this, setting it back one hour would make every timer one hour
// late. A jump forwards cannot be told from time passing.
void timeout_correct(event_base& base) {
  const TraceFrame frame;
  if (use_monotonic) {
    trace(Step::clock_trusted, base);
    return;
  }
  const timeval before = base.event_tv;
  remember_time(base);
  if (base.event_tv >= before) {
    trace(Step::clock_went_on, base);
    return;
  }
  const timeval gap = before - base.event_tv;
  trace(Step::clock_went_back, base, to_duration(gap));
  move_deadlines_back(base, gap);
}

}  // namespace loopscope
