// What time a base thinks it is. Deadlines are on a monotonic
// clock, which nobody can set, so changing the time of day makes no
// timer early or late.
#pragma once

#include <optional>

#include "support/time.h"

struct event_base;

namespace loopscope {

// A clock that never goes back (time-internal.h).
struct evutil_monotonic_timer {
  // The kernel's clock, or empty if it has no monotonic one.
  std::optional<clockid_t> monotonic_clock;
  // Without one: what is added to the wall clock to make up for
  // its steps back, and the latest result.
  timeval adjust_monotonic_clock{};
  timeval last_time{};
};

// Chooses the clock (evutil_time.c).
void evutil_configure_monotonic_time_(evutil_monotonic_timer& timer,
                                      bool precise);

// The cached time if there is one, else the clock's (event.c).
timeval gettime(event_base& base);

// Reads the clock once for all the callbacks to come (event.c).
void update_time_cache(event_base& base);

// Makes gettime read the clock again (event.c).
void clear_time_cache(event_base& base);

}  // namespace loopscope
