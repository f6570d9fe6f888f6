// The first libevent had one loop a process, so its functions took
// no base. They live on, and mean the base that event_init made
// last. Each is its event_base_ twin with that filled in (event.c).
#include "classic/base.h"
#include "trace/trace.h"

event_base* loopscope::current_base = nullptr;

using namespace loopscope;

// Makes a base, and makes it the current one.
event_base* event_init() {
  const TraceFrame frame;
  current_base = event_base_new();
  trace(Step::current_base_set, *current_base);
  return current_base;
}

// Runs its loop until no event is left.
int event_dispatch() {
  const TraceFrame frame;
  return event_base_loop(current_base, 0);
}

// Runs its loop, with EVLOOP_ flags.
int event_loop(int flags) {
  const TraceFrame frame;
  return event_base_loop(current_base, flags);
}

// Stops its loop after a delay.
int event_loopexit(const timeval* delay) {
  const TraceFrame frame;
  return event_base_loopexit(current_base, delay);
}

// Stops its loop after the running callback.
int event_loopbreak() {
  const TraceFrame frame;
  return event_base_loopbreak(current_base);
}

// Has its loop call back once.
int event_once(int fd, short events,
               void (*callback)(int, short, void*), void* arg,
               const timeval* timeout) {
  const TraceFrame frame;
  return event_base_once(current_base, fd, events, callback, arg,
                         timeout);
}

// Sets its number of priorities.
int event_priority_init(int count) {
  const TraceFrame frame;
  return event_base_priority_init(current_base, count);
}

// Names its back end.
const char* event_get_method() {
  return event_base_get_method(current_base);
}
