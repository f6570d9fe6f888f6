// The functions of 1.4 that take no base. Each calls the newer
// function with current_base, so a program with two loops cannot
// use them. In libevent: event.c.
#include <event2/event_compat.h>

#include "modern/internal/events.h"

event_base* loopscope::current_base = nullptr;

using namespace loopscope;

// Makes a base, stores it in current_base and returns it. A failure
// is fatal, because old programs do not check for one.
event_base* event_init() {
  const TraceFrame frame;
  event_base* base = event_base_new_with_config(nullptr);
  if (!base) event_errx(1, "event_init: cannot make a base");
  current_base = base;
  trace(Step::current_base_set, *base);
  return base;
}

// Calls event_assign with current_base. It cannot return an error,
// so it aborts on one.
void event_set(event* ev, int fd, short events,
               event_callback_fn callback, void* arg) {
  const TraceFrame frame;
  const int result =
      event_assign(ev, current_base, fd, events, callback, arg);
  EVUTIL_ASSERT(result == 0);
}

int event_dispatch() {
  const TraceFrame frame;
  return event_base_loop(current_base, 0);
}

int event_loop(int flags) {
  const TraceFrame frame;
  return event_base_loop(current_base, flags);
}

int event_loopexit(const timeval* tv) {
  const TraceFrame frame;
  return event_base_loopexit(current_base, tv);
}

int event_loopbreak() {
  const TraceFrame frame;
  return event_base_loopbreak(current_base);
}

int event_once(int fd, short events, event_callback_fn callback,
               void* arg, const timeval* tv) {
  const TraceFrame frame;
  return event_base_once(current_base, fd, events, callback, arg,
                         tv);
}

const char* event_get_method() {
  return event_base_get_method(current_base);
}

int event_priority_init(int npriorities) {
  const TraceFrame frame;
  return event_base_priority_init(current_base, npriorities);
}
