// A back end is one way of asking the kernel which descriptors are
// ready. The loop knows it only as a table of functions. In 2.1 it
// knows nothing of events or signals: the evmap tells it what to
// watch, and it tells the evmap what is ready.
// In libevent: event-internal.h.
#pragma once

#include <array>

#include "common/method.h"
#include "support/time.h"

struct event_base;

namespace loopscope {

// Each function finds its state in base.evbase. An int result is 0,
// or -1 for failure.
struct eventop {
  const char* name;        // what event_base_get_method returns
  Method method;           // the same, for the trace
  const char* off_switch;  // the variable that disables it
  int features;            // EV_FEATURE_ bits

  // Returns a new state, or null on failure.
  void* (*init)(event_base& base);
  // These start and stop watching a descriptor for `events`, which
  // may include EV_ET. `old` is what it was watched for. `fdinfo`
  // is a number for this descriptor that the back end may use.
  int (*add)(event_base& base, int fd, short old, short events,
             int& fdinfo);
  int (*del)(event_base& base, int fd, short old, short events,
             int& fdinfo);
  // Waits, without the base's lock, and then activates the events
  // of the ready descriptors.
  int (*dispatch)(event_base& base, Wait wait);
  // Frees the state.
  void (*dealloc)(event_base& base);
};

extern const eventop epollops, pollops, selectops;

// The back ends, in order of preference.
inline constexpr std::array eventops{&epollops, &pollops,
                                     &selectops};

// ---- backend/eventop.cpp ----

[[nodiscard]] bool start_backend(event_base& base);
void stop_backend(event_base& base);
int result_of_failed_wait(const event_base& base);
int choose_scan_start(event_base& base, int count);
void report_ready(event_base& base, int fd, short conditions);

}  // namespace loopscope
