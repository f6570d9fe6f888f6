// 1.4's calls, which name no base. Each is its modern twin on a
// global one, so they are no use to a program with two loops.
// libevent has them in event.c.
#include <event2/event_compat.h>

#include "modern/internal/assertion.h"
#include "modern/internal/event_base.h"

event_base* loopscope::current_base = nullptr;

using namespace loopscope;

// Its callers never checked for failure, so that is fatal.
event_base* event_init() {
  const TraceFrame frame;
  event_base* base = event_base_new_with_config(nullptr);
  if (!base) event_errx(1, "event_init: cannot make a base");
  current_base = base;
  trace(Step::current_base_set, *base);
  return base;
}

// It has no result, so it cannot refuse politely.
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
