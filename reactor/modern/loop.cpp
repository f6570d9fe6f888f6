// The loop. Each iteration asks how long it may sleep, sleeps,
// turns what happened into active events, and runs their callbacks.
// Everything else in the library prepares for one of those four.
// In libevent: event.c.
#include "modern/internal/events.h"
#include "trace/values.h"

using namespace loopscope;

static void begin_loop(event_base& base);
static void reset_iteration(event_base& base);
static Wait choose_wait(event_base& base, int flags);
static bool has_nothing_to_do(const event_base& base, int flags);
static bool once_is_satisfied(const event_base& base, int called);

// Waits for events and runs their callbacks, again and again.
// Returns 0 when it is asked to stop, 1 when no event is left, and
// -1 on an error. `flags` may hold:
//   EVLOOP_ONCE      stop when callbacks have run and none is left
//   EVLOOP_NONBLOCK  never sleep, and stop when nothing is ready
//   EVLOOP_NO_EXIT_ON_EMPTY  go on even with no events
int event_base_loop(event_base* base, int flags) {
  const TraceFrame frame(Cause::loop);
  const BaseLock lock(*base);
  // A base has one current_event, so it can run only one loop.
  if (base->running_loop) {
    trace(Step::loop_refused, *base);
    event_warnx("event_base_loop: this base's loop is running");
    return -1;
  }
  trace<1>(Step::loop_entered, *base, flags);
  begin_loop(*base);

  int retval = 0;
  bool done = false;
  while (!done) {
    trace(Step::iteration, *base);
    reset_iteration(*base);

    // 1. Stop if asked to. The flags stay set, so that the program
    // can find out afterwards why the loop returned.
    const bool stop = base->event_gotterm || base->event_break;
    trace(stop ? Step::stop_obeyed : Step::no_stop_requested,
          *base);
    if (stop) break;

    // 2. Choose how long to sleep.
    const Wait wait = choose_wait(*base, flags);
    if (has_nothing_to_do(*base, flags)) {
      retval = 1;
      break;
    }
    event_queue_make_later_events_active(*base);

    // 3. Sleep, and activate the events of the ready descriptors.
    // Time passes meanwhile, so the cached time is replaced.
    clear_time_cache(*base);
    if (base->evsel->dispatch(*base, wait) == -1) {
      retval = -1;
      break;
    }
    update_time_cache(*base);

    // 4. Activate the events whose deadlines have passed.
    timeout_process(*base);

    // 5. Run callbacks.
    const bool any_active = base->event_count_active > 0;
    trace_if(!any_active, Step::nothing_active, *base);
    if (any_active) {
      const int called = event_process_active(*base);
      if (flags & EVLOOP_ONCE)
        done = once_is_satisfied(*base, called);
    } else if (flags & EVLOOP_NONBLOCK) {
      trace(Step::nonblock_satisfied, *base);
      done = true;
    }
  }

  clear_time_cache(*base);
  base->running_loop = false;
  trace(Step::loop_given_up, *base);
  trace<1>(Step::loop_returned, *base, retval);
  return retval;
}

// Runs the loop with no flags: until it is stopped, or no event is
// left. Returns what event_base_loop returns.
int event_base_dispatch(event_base* base) {
  const TraceFrame frame;
  return event_base_loop(base, 0);
}

// Records that this thread runs the loop. Unlike 1.4, it clears a
// request to stop that was made before the loop began.
static void begin_loop(event_base& base) {
  const TraceFrame frame;
  base.running_loop = true;
  trace(Step::loop_claimed, base);
  base.th_owner_id = evthread_get_id();
  clear_time_cache(base);
  if (base.sig.ev_n_signals_added > 0) evsig_set_base_(base);
  trace_if<2>(base.event_gotterm || base.event_break,
              Step::stop_forgotten, base);
  base.event_gotterm = base.event_break = false;
}

// Clears the two fields that apply to one iteration only.
static void reset_iteration(event_base& base) {
  trace_if<-1>(base.event_continue || base.n_deferreds_queued != 0,
               Step::iteration_reset, base);
  base.event_continue = false;
  base.n_deferreds_queued = 0;
}

// Returns how long the back end may sleep. If callbacks are waiting
// to run, the loop only checks the descriptors, and does not sleep.
static Wait choose_wait(event_base& base, int flags) {
  const TraceFrame frame;
  if (base.event_count_active > 0) {
    trace(Step::wait_zero_active, base, base.event_count_active);
    return Duration::zero();
  }
  if (flags & EVLOOP_NONBLOCK) {
    trace(Step::wait_zero_nonblock, base);
    return Duration::zero();
  }
  return timeout_next(base);
}

// Returns true if no event is pending or active, so that the loop
// would sleep for ever. With EVLOOP_NO_EXIT_ON_EMPTY it does sleep,
// because another thread is expected to add an event.
static bool has_nothing_to_do(const event_base& base, int flags) {
  const bool idle = !(flags & EVLOOP_NO_EXIT_ON_EMPTY) &&
                    !event_haveevents(base) &&
                    base.event_count_active == 0;
  trace<-3, -1>(traced_idleness(base, idle), base,
                base.event_count);
  return idle;
}

// Returns true if EVLOOP_ONCE should stop the loop now. `called` is
// what event_process_active returned, which does not count the
// library's own callbacks.
static bool once_is_satisfied(const event_base& base, int called) {
  if (base.event_count_active > 0) {
    trace(Step::once_unsatisfied, base, base.event_count_active);
    return false;
  }
  trace<2>(called ? Step::once_satisfied : Step::once_only_internal,
           base);
  return called != 0;
}
