// The ways of running an entry of an active queue, which libevent
// calls closures. They share one rule: a callback may free its own
// event, so after the last call the event is never used again.
// In libevent: event.c.
#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// Calls the event's callback. The lock is released for the call, so
// that the callback can use the base. Another thread may then
// change the event, so the arguments are copied first.
void call_back(event_base& base, const event& ev) {
  const TraceFrame frame;
  const event_callback_fn cb = ev.ev_callback;
  const int fd = ev.ev_fd;
  const short res = ev.ev_res;
  void* const arg = ev.ev_arg;

  const BaseUnlock unlock(base);
  const TraceCall call({&ev, &base}, cb, res, author_of(cb));
  cb(fd, res, arg);
}

// Returns a persistent event's next deadline. None of the times has
// a common-timeout tag.
timeval next_deadline(const event& ev, timeval interval,
                      timeval last_deadline, timeval now) {
  // The event did not time out, so its timeout starts again.
  if (!(ev.ev_res & EV_TIMEOUT)) {
    trace(Step::persist_from_now, ev);
    return now + interval;
  }
  // Counting from the last deadline means that delays do not add
  // up.
  const timeval on_schedule = last_deadline + interval;
  if (on_schedule >= now) {
    trace<1>(Step::persist_on_schedule, ev);
    return on_schedule;
  }
  // Missed periods are skipped, to avoid many calls in a row.
  trace<1>(Step::persist_skips_missed, ev, to_duration(now));
  return now + interval;
}

// Adds a persistent event again, with its next deadline.
void rearm(event_base& base, event& ev) {
  const TraceFrame frame;
  const timeval interval = ev.ev_io_timeout;
  const timeval now = gettime(base);
  const timeval run_at =
      is_common_timeout(base, interval)
          ? tagged_like(interval,
                        next_deadline(ev, untagged(interval),
                                      untagged(ev.ev_timeout), now))
          : next_deadline(ev, interval, ev.ev_timeout, now);
  event_add_nolock_(ev, &run_at, true);
}

// Renews a persistent event's timeout, and then calls its callback.
// In this order, an event_del or event_add in the callback replaces
// the renewed timeout.
void event_persist_closure(event_base& base, event& ev) {
  const TraceFrame frame;
  const bool has_interval = ev.ev_io_timeout != timeval{};
  trace_if(!has_interval, Step::persist_no_interval, ev);
  if (has_interval) rearm(base, ev);
  call_back(base, ev);
}

// Calls a signal event's callback once for each time that the
// signal arrived. The countdown is a local variable, because the
// callback may free the event. event_del sets it to zero through
// ev_pncalls, which ends the calls.
void event_signal_closure(event_base& base, event& ev) {
  const TraceFrame frame;
  short ncalls = ev.ev_ncalls;
  if (ncalls == 0) {
    trace(Step::signal_owes_no_call, ev);
    return;
  }
  ev.ev_pncalls = base.current_countdown = &ncalls;
  trace(Step::countdown_started, ev, ncalls);
  do {
    ev.ev_ncalls = --ncalls;
    trace(Step::countdown_ticked, ev, ncalls);
    // After the last call the event may no longer exist.
    if (ncalls == 0) clear_pncalls(ev);
    call_back(base, ev);
  } while (ncalls != 0 && !base.event_break);
  base.current_countdown = nullptr;

  if (ncalls != 0) {
    ev.ev_pncalls = nullptr;
    trace(Step::countdown_abandoned, ev, ncalls);
  }
}

// Calls a callback that has no event. It receives its own entry.
void self_closure(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  const deferred_cb_fn cb = evcb.evcb_cb_union.evcb_selfcb;
  void* const arg = evcb.evcb_arg;
  const BaseUnlock unlock(base);
  const TraceCall call({&evcb, &base}, cb, 0, author_of(cb));
  cb(&evcb, arg);
}

// Calls a finalizer. current_event is cleared first, because no
// thread should wait for an event that is about to be freed.
void finalize_closure(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  base.current_event = nullptr;
  trace(Step::current_event_cleared, base);
  const BaseUnlock unlock(base);
  run_finalizer(base, evcb);
}

}  // namespace

// Runs an entry that has just left its queue, in the way that its
// evcb_closure names.
void run_closure(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  switch (evcb.evcb_closure) {
    case EV_CLOSURE_EVENT:
      return call_back(base, event_callback_to_event(evcb));
    case EV_CLOSURE_EVENT_PERSIST:
      return event_persist_closure(base,
                                   event_callback_to_event(evcb));
    case EV_CLOSURE_EVENT_SIGNAL:
      return event_signal_closure(base,
                                  event_callback_to_event(evcb));
    case EV_CLOSURE_CB_SELF: return self_closure(base, evcb);
    default: return finalize_closure(base, evcb);
  }
}

// Returns true if ev_pncalls points at a countdown with calls left.
bool has_countdown(const event& ev) {
  return (ev.ev_events & EV_SIGNAL) && ev.ev_ncalls != 0 &&
         ev.ev_pncalls;
}

// Sets that countdown to zero, so that no more calls are made.
void stop_countdown(event& ev) {
  const TraceFrame frame;
  trace<1>(Step::countdown_zeroed, ev, *ev.ev_pncalls);
  *ev.ev_pncalls = 0;
  clear_pncalls(ev);  // libevent leaves the pointer dangling
}

// Stops a countdown that ev_pncalls no longer points at, because
// the event was activated again meanwhile. libevent lets those
// calls go on after event_del, when the program may have freed the
// event.
void stop_detached_countdown(event& ev) {
  event_base& base = *ev.ev_base;
  short* ncalls = base.current_countdown;
  if (!ncalls || base.current_event != &ev.ev_evcallback) return;
  trace_if(*ncalls != 0, Step::countdown_zeroed, ev, *ncalls, true);
  *ncalls = 0;
}

// Sets ev_pncalls to null, so that it cannot point at the countdown
// after event_signal_closure has returned.
void clear_pncalls(event& ev) {
  trace_if(ev.ev_pncalls, Step::pncalls_cleared, ev);
  ev.ev_pncalls = nullptr;
}

}  // namespace loopscope
