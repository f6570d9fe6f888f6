// The ways of running an entry of an active queue. They share one
// rule: a callback may free its own event, so after the last call
// the event is never touched. libevent has these in event.c.
#include "modern/internal/base_lock.h"
#include "modern/internal/events.h"
#include "modern/internal/loop.h"

namespace loopscope {
namespace {

// Whose code the event's callback is.
Author author_of(const event& ev) {
  const bool ours = (ev_flags(ev) & EVLIST_INTERNAL) ||
                    ev_callback(ev) == event_once_cb;
  return ours ? Author::library : Author::program;
}

// Makes one call. The lock is released for it, or the callback
// could not use the base. Another thread may change the event from
// then on, so the arguments are copied first.
void call_back(event_base& base, const event& ev) {
  const event_callback_fn callback = ev_callback(ev);
  const int fd = ev.ev_fd;
  const short res = ev.ev_res;
  void* const arg = ev_arg(ev);
  const Author author = author_of(ev);

  const BaseUnlock unlock(base);
  const TraceCall call({&ev, &base}, callback, res, author);
  callback(fd, res, arg);
}

// When a persistent event is next due. All times are untagged.
timeval next_deadline(const event& ev, timeval interval,
                      timeval last_deadline, timeval now) {
  // Something else woke it, so the timeout is one of idleness.
  if (!(ev.ev_res & EV_TIMEOUT)) {
    trace(Step::persist_from_now, ev);
    return now + interval;
  }
  // Counting from the deadline keeps lateness from adding up.
  const timeval on_schedule = last_deadline + interval;
  if (on_schedule >= now) {
    trace(Step::persist_on_schedule, ev);
    return on_schedule;
  }
  // Catching up would mean a burst of calls that nobody wants.
  trace(Step::persist_skips_missed, ev, to_duration(now));
  return now + interval;
}

// Adds a persistent event again, one interval on.
void rearm(event_base& base, event& ev) {
  const TraceFrame frame;
  const timeval interval = ev_io_timeout(ev);
  const timeval now = gettime(base);
  const timeval run_at =
      is_common_timeout(base, interval)
          ? tagged_like(interval,
                        next_deadline(ev, untagged(interval),
                                      untagged(ev.ev_timeout), now))
          : next_deadline(ev, interval, ev.ev_timeout, now);
  event_add_nolock_(ev, &run_at, true);
}

// Re-arms before the callback, so that an event_del or event_add in
// the callback has the last word.
void event_persist_closure(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev_io_timeout(ev) != timeval{}) {
    rearm(base, ev);
  } else {
    trace(Step::persist_no_interval, ev);
  }
  call_back(base, ev);
}

// Takes one call off the countdown. Before the last, the event
// forgets the countdown: afterwards it may be too late to.
void count_down(event& ev, short& ncalls) {
  ev_ncalls(ev) = --ncalls;
  trace(Step::countdown_ticked, ev, ncalls);
  if (ncalls == 0 && std::exchange(ev_pncalls(ev), nullptr))
    trace(Step::pncalls_cleared, ev);
}

// Calls back once for each time the signal arrived. The countdown
// is a local, which outlives the event if the callback frees that;
// event_del reaches it through ev_pncalls, and ends the calls.
void event_signal_closure(event_base& base, event& ev) {
  const TraceFrame frame;
  short ncalls = ev_ncalls(ev);
  if (ncalls == 0) {
    trace(Step::signal_owes_no_call, ev);
    return;
  }
  ev_pncalls(ev) = &ncalls;
  trace(Step::countdown_started, ev, ncalls);
  do {
    count_down(ev, ncalls);
    call_back(base, ev);
  } while (ncalls != 0 && !base.event_break);

  if (ncalls != 0) {
    ev_pncalls(ev) = nullptr;
    trace(Step::countdown_abandoned, ev, ncalls);
  }
}

// A callback with no event is given itself instead.
void self_closure(event_base& base, event_callback& evcb) {
  const deferred_cb_fn callback = evcb.evcb_cb_union.evcb_selfcb;
  void* const arg = evcb.evcb_arg;
  const BaseUnlock unlock(base);
  const TraceCall call(about(base, evcb), callback, 0,
                       Author::program);
  callback(&evcb, arg);
}

// A finalizer does not count as the event's callback: nobody should
// wait for an event that is about to be gone.
void finalize_closure(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  base.current_event = nullptr;
  trace(Step::current_event_cleared, base);
  const BaseUnlock unlock(base);
  run_finalizer(base, evcb);
}

}  // namespace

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

}  // namespace loopscope
