#include "modern/internal/once.h"

#include "modern/internal/base_lock.h"
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "modern/internal/loop.h"

namespace loopscope {
namespace {

// What the event will watch; 0 for a plain timer. Empty for a
// request that one call could not satisfy, or that asks for
// nothing.
std::optional<short> conditions_for_once(short events) {
  if (events & (EV_SIGNAL | EV_PERSIST)) return std::nullopt;
  if (!(events & (io_conditions | EV_TIMEOUT))) return std::nullopt;
  return events & io_conditions;
}

// A timer of no length skips the heap. So such callbacks run in the
// order they were asked for, which the heap would not promise.
int start(event& ev, const timeval* tv) {
  const TraceFrame frame;
  if (ev.ev_events != 0 || (tv && *tv != timeval{}))
    return event_add_nolock_(ev, tv, false);
  trace(Step::once_skips_heap, ev);
  event_active_nolock_(ev, EV_TIMEOUT, 1);
  return 0;
}

}  // namespace

void event_once_free(event_base& base, once_event& once) {
  base.once_events.remove(once);
  event_debug_note_(once.ev, DebugRecord::unknown);
  trace(Step::event_freed, once.ev);
  mm_delete(&once);
}

// The program never sees the event, so the library must free it.
void event_once_cb(int fd, short what, void* arg) {
  const TraceFrame frame;
  once_event& once = *static_cast<once_event*>(arg);
  event_base& base = *once.ev.ev_base;
  {
    const TraceCall call(once.ev, once.cb, what,
                         once.cb == event_loopexit_cb
                             ? Author::library
                             : Author::program);
    once.cb(fd, what, once.arg);
  }
  const BaseLock lock(base);
  event_once_free(base, once);
}

}  // namespace loopscope

using namespace loopscope;

// Once asked for, the call cannot be cancelled (event.c).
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
  trace_alias(&once->ev, callback);
  if (callback == event_loopexit_cb)
    trace_name(&once->ev, "loopexit");
  event_assign(&once->ev, base, *watched ? fd : -1, *watched,
               event_once_cb, once);

  const BaseLock lock(*base);
  base->once_events.insert_head(*once);
  if (start(once->ev, tv) == 0) return 0;
  event_once_free(*base, *once);
  return -1;
}
