// Controlling a running loop. Nothing here stops it directly: each
// request is a flag, which the loop reads between callbacks or
// between iterations. In libevent: event.c.
#include "modern/internal/events.h"

using namespace loopscope;

namespace {

// Wakes the loop if it may be asleep, so that it reads the flags.
// Returns 0, or -1 if that fails.
int wake_if_needed(event_base& base) {
  const TraceFrame frame;
  return evbase_need_notify(base) ? evthread_notify_base(base) : 0;
}

}  // namespace

// The callback of the timer that event_base_loopexit sets.
void loopscope::event_loopexit_cb(int /*fd*/, short /*what*/,
                                  void* arg) {
  const TraceFrame frame;
  event_base& base = *static_cast<event_base*>(arg);
  const BaseLock lock(base);
  base.event_gotterm = true;
  trace(Step::exit_requested, base);
}

// Makes the loop return after the timeout `tv`, or at once if that
// is null. It uses an ordinary timer, so the other callbacks of
// that iteration still run. Returns 0 or -1.
int event_base_loopexit(event_base* base, const timeval* tv) {
  const TraceFrame frame;
  return event_base_once(base, -1, EV_TIMEOUT, event_loopexit_cb,
                         base, tv);
}

// Makes the loop return after the present callback. Callbacks that
// are still queued stay queued for the next call of the loop.
// Returns 0 or -1.
int event_base_loopbreak(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  const BaseLock lock(*base);
  base->event_break = true;
  trace(Step::break_requested, *base);
  return wake_if_needed(*base);
}

// Makes the loop poll again after the present callback, because a
// more urgent event may be ready. Returns 0 or -1.
int event_base_loopcontinue(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  const BaseLock lock(*base);
  base->event_continue = true;
  trace(Step::continue_requested, *base);
  return wake_if_needed(*base);
}

// Returns true if loopexit stopped the loop. The loop itself
// returns 0 after both loopexit and loopbreak.
int event_base_got_exit(event_base* base) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  return base->event_gotterm;
}

// Returns true if loopbreak stopped the loop.
int event_base_got_break(event_base* base) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  return base->event_break;
}

// Returns the event whose callback is running, or null. Any thread
// but the loop's gets null, because the answer could be out of date
// at once.
event* event_base_get_running_event(event_base* base) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  event_callback* running = base->current_event;
  if (!running || !evbase_in_thread(*base)) return nullptr;
  if (!(running->evcb_flags & EVLIST_INIT)) return nullptr;
  return &event_callback_to_event(*running);
}
