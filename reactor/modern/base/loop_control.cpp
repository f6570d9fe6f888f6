// Steering a running loop. Nothing here stops it directly: each
// request is a flag that the loop reads when it is safe to.
// libevent has these in event.c.
#include "modern/internal/loop.h"
#include "modern/internal/notify.h"

using namespace loopscope;

namespace {

// A sleeping loop reads no flags.
int wake_if_needed(event_base& base) {
  return evbase_need_notify(base) ? evthread_notify_base(base) : 0;
}

}  // namespace

void loopscope::event_loopexit_cb(int /*fd*/, short /*what*/,
                                  void* arg) {
  const TraceFrame frame;
  event_base& base = *static_cast<event_base*>(arg);
  const BaseLock lock(base);
  base.event_gotterm = true;
  trace(Step::exit_requested, base);
}

// An ordinary timer, so it waits its turn, and the callbacks queued
// with it still run.
int event_base_loopexit(event_base* base, const timeval* tv) {
  const TraceFrame frame;
  return event_base_once(base, -1, EV_TIMEOUT, event_loopexit_cb,
                         base, tv);
}

// Whatever is still queued stays so, for the next call of the loop.
int event_base_loopbreak(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  const BaseLock lock(*base);
  base->event_break = true;
  trace(Step::break_requested, *base);
  return wake_if_needed(*base);
}

// Lets a callback say that something more urgent may be ready.
int event_base_loopcontinue(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  const BaseLock lock(*base);
  base->event_continue = true;
  trace(Step::continue_requested, *base);
  return wake_if_needed(*base);
}

// The loop gives 0 for both ways of stopping. These tell them
// apart.

int event_base_got_exit(event_base* base) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  return base->event_gotterm;
}

int event_base_got_break(event_base* base) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  return base->event_break;
}

// Any other thread would get an answer that is already stale.
event* event_base_get_running_event(event_base* base) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  event_callback* running = base->current_event;
  if (!running || !evbase_in_thread(*base)) return nullptr;
  if (!(running->evcb_flags & EVLIST_INIT)) return nullptr;
  return &event_callback_to_event(*running);
}
