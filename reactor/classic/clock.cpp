#include "classic/clock.h"

#include <atomic>
#include <span>

namespace loopscope {
namespace {

// Whether deadlines are on the monotonic clock or the wall clock.
// Atomic, since each thread may be making a base of its own.
std::atomic<bool> use_monotonic = false;

// All deadlines move by the same amount, so the heap stays in order
// and no event changes slot.
void move_deadlines_back(event_base& base, timeval gap) {
  for (event* ev : std::span(base.timeheap.p, base.timeheap.n)) {
    ev->ev_timeout = ev->ev_timeout - gap;
    trace(Step::deadline_corrected, *ev,
          to_duration(ev->ev_timeout));
  }
}

}  // namespace

void detect_monotonic() {
  if (read_clock(CLOCK_MONOTONIC)) use_monotonic = true;
}

timeval current_time() {
  if (use_monotonic) {
    if (const auto now = read_clock(CLOCK_MONOTONIC)) return *now;
  }
  return wall_clock();
}

void update_time_cache(event_base& base) {
  base.tv_cache = current_time();
  trace(Step::time_cached, base, to_duration(base.tv_cache));
}

void clear_time_cache(event_base& base) {
  if (base.tv_cache.tv_sec == 0) return;
  base.tv_cache.tv_sec = 0;
  trace(Step::time_cache_cleared, base);
}

void remember_time(event_base& base) {
  const TraceFrame frame;
  base.event_tv = gettime(base);
  trace(Step::event_tv_set, base, to_duration(base.event_tv));
}

// Without this, setting the clock back an hour would make every
// timer an hour late. A jump forwards looks just like time passing,
// so it cannot be put right.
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
