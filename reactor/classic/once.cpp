// One-off callbacks, and loopexit, which is one of them. The
// namesakes are in event.c.
#include "classic/once.h"

#include "classic/base.h"
#include "trace/trace.h"

using namespace loopscope;

namespace {

// The program never sees the record, so freeing it falls to us.
void release(OnceRecord& once) {
  once.ev.ev_base->once_events.remove(once);
  trace(Step::event_freed, once.ev);
  mm_delete(&once);
}

// It only raises a flag, so the rest of its queue still runs.
void event_loopexit_cb(int /*fd*/, short /*what*/, void* arg) {
  event_base& base = *static_cast<event_base*>(arg);
  base.event_gotterm = true;
  trace(Step::exit_requested, base);
}

// Whose code the function in a record is.
Author record_author(const OnceRecord& once) {
  return once.cb == event_loopexit_cb ? Author::library
                                      : Author::program;
}

// Makes a record whose event is ready to be added, or gives null.
OnceRecord* make_record(event_base& base, int fd, short events,
                        void (*callback)(int, short, void*),
                        void* arg) {
  OnceRecord* once = mm_new<OnceRecord>();
  if (!once) return nullptr;
  once->cb = callback;
  once->arg = arg;
  trace_alias(&once->ev, callback);
  if (callback == event_loopexit_cb)
    trace_name(&once->ev, "loopexit");
  event_set(&once->ev, fd, events, event_once_cb, once);
  event_base_set(&base, &once->ev);
  base.once_events.insert_tail(*once);
  trace(Step::once_allocated, once->ev);
  return once;
}

}  // namespace

// The event is not persistent, so the loop has deleted it by now,
// and will not touch it after this call.
void loopscope::event_once_cb(int fd, short what, void* arg) {
  const TraceFrame frame;
  OnceRecord& once = *static_cast<OnceRecord*>(arg);
  {
    const TraceCall call(once.ev, once.cb, what,
                         record_author(once));
    once.cb(fd, what, once.arg);
  }
  release(once);
}

void loopscope::event_once_free_all(event_base& base) {
  const TraceFrame frame;
  while (OnceRecord* once = base.once_events.first())
    release(*once);
}

// Waits once, for a time or for a descriptor. EV_PERSIST is
// dropped, since nobody could ever delete the event.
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
  // "At once" is a timer too, and goes through the heap.
  static constexpr timeval at_once{};
  if (!io && !timeout) timeout = &at_once;

  OnceRecord* once =
      make_record(*base, io ? fd : -1, io, callback, arg);
  if (!once) return -1;
  const int result = event_add(&once->ev, timeout);
  if (result == -1) release(*once);
  return result;
}

// The request to stop is an ordinary timer. It waits its turn at
// the middle priority, and keeps the loop alive until then.
int event_base_loopexit(event_base* base, const timeval* delay) {
  const TraceFrame frame;
  return event_base_once(base, -1, EV_TIMEOUT, event_loopexit_cb,
                         base, delay);
}
