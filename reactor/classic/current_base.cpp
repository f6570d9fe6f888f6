// The first libevent had one loop in each process, so its functions
// took no base. They still exist, and use the base that event_init
// made last. Each calls the event_base_ function of the same name.
// In libevent: event.c.
#include "classic/base.h"
#include "trace/trace.h"

event_base* loopscope::current_base = nullptr;

using namespace loopscope;

// Returns a new base, and makes it the current base.
event_base* event_init() {
  const TraceFrame frame;
  current_base = event_base_new();
  trace(Step::current_base_set, *current_base);
  return current_base;
}

// Runs the current base's loop until no event is left.
int event_dispatch() {
  const TraceFrame frame;
  return event_base_loop(current_base, 0);
}

// Runs the current base's loop, with EVLOOP_ flags.
int event_loop(int flags) {
  const TraceFrame frame;
  return event_base_loop(current_base, flags);
}

// Stops the current base's loop after a delay.
int event_loopexit(const timeval* delay) {
  const TraceFrame frame;
  return event_base_loopexit(current_base, delay);
}

// Stops the current base's loop after the running callback.
int event_loopbreak() {
  const TraceFrame frame;
  return event_base_loopbreak(current_base);
}

// Schedules one call of `callback` on the current base.
int event_once(int fd, short events,
               void (*callback)(int, short, void*), void* arg,
               const timeval* timeout) {
  const TraceFrame frame;
  return event_base_once(current_base, fd, events, callback, arg,
                         timeout);
}

// Sets the current base's number of priorities.
int event_priority_init(int count) {
  const TraceFrame frame;
  return event_base_priority_init(current_base, count);
}

// Returns the name of the current base's back end.
const char* event_get_method() {
  return event_base_get_method(current_base);
}
