// event_base_once calls a callback one time, for a program that
// does not want to keep an event for it. In libevent: event.c.
#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// Returns the conditions that the event must watch, which are 0 for
// a pure timer. Returns nothing if the request is for a signal, is
// persistent, or has no conditions.
std::optional<short> conditions_for_once(short events) {
  if (events & (EV_SIGNAL | EV_PERSIST)) return std::nullopt;
  if (!(events & (io_conditions | EV_TIMEOUT))) return std::nullopt;
  return events & io_conditions;
}

// Adds the event, and returns 0 or -1. A timer with no delay is
// activated instead. Such callbacks then run in the order in which
// they were requested, which the heap does not guarantee.
int start_once(event& ev, const timeval* tv) {
  const TraceFrame frame;
  if (ev.ev_events != 0 || (tv && *tv != timeval{}))
    return event_add_nolock_(ev, tv, false);
  trace<1>(Step::once_skips_heap, ev);
  event_active_nolock_(ev, EV_TIMEOUT, 1);
  return 0;
}

// Calls the callback that the program gave to event_base_once.
void call_once(const once_event& once, int fd, short what) {
  const TraceFrame frame;
  const TraceCall call(once.ev, once.cb, what, author_of(once));
  once.cb(fd, what, once.arg);
}

}  // namespace

// Unlinks and frees a once-event that is neither pending nor
// active.
void event_once_free(event_base& base, once_event& once) {
  base.once_events.remove(once);
  event_debug_note_teardown_(once.ev);
  trace<1>(Step::event_freed, once.ev);
  mm_delete(&once);
}

// Calls the program's callback, and then frees the event. The
// program never sees the event, so it cannot free it.
void event_once_cb(int fd, short what, void* arg) {
  const TraceFrame frame;
  once_event& once = *static_cast<once_event*>(arg);
  event_base& base = *once.ev.ev_base;
  call_once(once, fd, what);
  const BaseLock lock(base);
  event_once_free(base, once);
}

}  // namespace loopscope

using namespace loopscope;

// Calls `callback` once, when the descriptor is ready or the
// timeout ends. Returns 0 or -1. The call cannot be cancelled.
int event_base_once(event_base* base, int fd, short events,
                    event_callback_fn callback, void* arg,
                    const timeval* tv) {
  const TraceFrame frame(Cause::own);
  if (!base) return -1;
  const std::optional<short> watched = conditions_for_once(events);
  if (!watched) {
    trace(Step::once_refused, *base, events);
    return -1;
  }
  auto* once = mm_new<once_event>();
  if (!once) return -1;
  once->cb = callback;
  once->arg = arg;
  trace_once_name(*once);
  event_assign(&once->ev, base, *watched ? fd : -1, *watched,
               event_once_cb, once);

  const BaseLock lock(*base);
  base->once_events.insert_head(*once);
  if (start_once(once->ev, tv) == 0) return 0;
  event_once_free(*base, *once);
  return -1;
}
