// Callbacks that run once, with an event that the library owns.
// loopexit is one of them. In libevent: event.c.
#include "classic/once.h"

#include "classic/base.h"
#include "trace/classic.h"

namespace loopscope {
namespace {

// Frees a record. The program cannot, as it has no pointer to it.
void release(OnceRecord& once) {
  once.ev.ev_base->once_events.remove(once);
  trace<1>(Step::event_freed, once.ev);
  mm_delete(&once);
}

// Returns a record whose event is ready to be added, or null.
OnceRecord* make_record(event_base& base, int fd, short events,
                        void (*callback)(int, short, void*),
                        void* arg) {
  const TraceFrame frame;
  OnceRecord* once = mm_new<OnceRecord>();
  if (!once) return nullptr;
  once->cb = callback;
  once->arg = arg;
  trace_once_name(*once);
  event_set(&once->ev, fd, events, event_once_cb, once);
  event_base_set(&base, &once->ev);
  base.once_events.insert_tail(*once);
  trace<-8>(Step::once_allocated, once->ev);
  return once;
}

}  // namespace

// Calls the program's function, then frees the record. That is
// safe: the event is not persistent, so the loop has deleted it,
// and does not use it after this call.
void event_once_cb(int fd, short what, void* arg) {
  const TraceFrame frame;
  OnceRecord& once = *static_cast<OnceRecord*>(arg);
  {
    const TraceCall call(once.ev, once.cb, what, author_of(once));
    once.cb(fd, what, once.arg);
  }
  release(once);
}

// Frees the records that have not fired, when their base is freed.
void event_once_free_all(event_base& base) {
  const TraceFrame frame;
  while (OnceRecord* once = base.once_events.first())
    release(*once);
}

// Asks the loop to stop before its next iteration. It only sets a
// flag, so the other callbacks on its queue still run.
void event_loopexit_cb(int /*fd*/, short /*what*/, void* arg) {
  event_base& base = *static_cast<event_base*>(arg);
  base.event_gotterm = true;
  trace(Step::exit_requested, base);
}

}  // namespace loopscope

using namespace loopscope;

// Schedules one call, for a timeout or a descriptor. Returns 0 or
// -1. EV_PERSIST is ignored, since the program could never delete
// the event.
int event_base_once(event_base* base, int fd, short events,
                    void (*callback)(int, short, void*), void* arg,
                    const timeval* timeout) {
  const TraceFrame frame(Cause::own);
  if (!base) return -1;
  const short io = events & (EV_READ | EV_WRITE);
  if ((events & EV_SIGNAL) || (!io && events != EV_TIMEOUT)) {
    trace(Step::once_rejected, *base, events);
    return -1;
  }
  // "At once" is a timeout of zero, and goes through the heap too.
  static constexpr timeval at_once{};
  if (!io && !timeout) timeout = &at_once;

  OnceRecord* once =
      make_record(*base, io ? fd : -1, io, callback, arg);
  if (!once) return -1;
  const int result = event_add(&once->ev, timeout);
  if (result == -1) release(*once);
  return result;
}

// Stops the loop after a delay. Returns 0 or -1. The request is an
// ordinary timer with the middle priority, so the loop keeps
// running until it fires.
int event_base_loopexit(event_base* base, const timeval* delay) {
  const TraceFrame frame;
  return event_base_once(base, -1, EV_TIMEOUT, event_loopexit_cb,
                         base, delay);
}
