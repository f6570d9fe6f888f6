// The event loop. Each iteration has the same phases: see whether
// to stop, choose how long to wait, wait, find the timers that are
// due, and run callbacks. Only the wait ever sleeps, and only the
// last phase runs the program's callbacks. In libevent: event.c.
#include "classic/loop.h"

#include <cerrno>

#include "classic/clock.h"

using namespace loopscope;

volatile std::sig_atomic_t event_gotsig = 0;
int (*event_sigcb)() = nullptr;

static bool stop_requested(event_base& base);
static bool serve_gotsig(event_base& base);
static Wait choose_wait(event_base& base, int flags);
static bool event_haveevents(event_base& base);
static bool run_callbacks(event_base& base, int flags);

// Runs the loop. Returns 1 when no event is left, 0 when it was
// asked to stop, and -1 on error. With EVLOOP_ONCE it stops after
// it has run the active callbacks. With EVLOOP_NONBLOCK it never
// sleeps, and stops when nothing is ready.
int event_base_loop(event_base* which, int flags) {
  const TraceFrame frame(Cause::loop);
  if (!which) return -1;
  event_base& base = *which;
  trace<-4>(Step::loop_entered, base, flags);
  clear_time_cache(base);
  if (base.sig.ev_signal_added) evsignal_claim(base);

  while (true) {
    trace(Step::iteration, base);
    if (stop_requested(base)) break;
    if (!serve_gotsig(base)) {
      trace<1>(Step::loop_returned, base, -1);
      return -1;
    }

    timeout_correct(base);
    const Wait wait = choose_wait(base, flags);
    // As in libevent, this return leaves tv_cache filled. A timer
    // that is added afterwards counts from that old time.
    if (!event_haveevents(base)) {
      trace<1>(Step::loop_returned, base, 1);
      return 1;
    }

    remember_time(base);
    clear_time_cache(base);
    // Sleep, then activate the events of signals and descriptors.
    if (base.evsel->dispatch(base, wait) == -1) {
      trace<1>(Step::loop_returned, base, -1);
      return -1;
    }
    update_time_cache(base);

    timeout_process(base);
    if (run_callbacks(base, flags)) break;
  }
  clear_time_cache(base);
  trace<1>(Step::loop_returned, base, 0);
  return 0;
}

// Returns true if the loop was asked to stop, and clears that flag
// so that the loop can run again. If both flags are set,
// event_break stays set and stops the next run.
static bool stop_requested(event_base& base) {
  if (base.event_gotterm) {
    base.event_gotterm = false;
    trace(Step::gotterm_obeyed, base);
    return true;
  }
  if (base.event_break) {
    base.event_break = false;
    trace(Step::break_obeyed, base);
    return true;
  }
  trace<1>(Step::no_stop_requested, base);
  return false;
}

// Calls event_sigcb if the program has set event_gotsig. Returns
// false if that call fails.
static bool serve_gotsig(event_base& base) {
  while (event_gotsig) {
    event_gotsig = 0;
    trace(Step::gotsig_obeyed, base, event_sigcb != nullptr);
    if (event_sigcb && event_sigcb() == -1) {
      trace(Step::sigcb_failed, base);
      errno = EINTR;
      return false;
    }
  }
  return true;
}

// Returns how long the back end may sleep. While callbacks are
// waiting to run, that is zero. The loop still asks the kernel,
// because a more urgent event may have become ready.
static Wait choose_wait(event_base& base, int flags) {
  const TraceFrame frame;
  if (base.event_count_active > 0) {
    trace(Step::wait_zero_active, base, base.event_count_active);
    return Duration{0};
  }
  if (flags & EVLOOP_NONBLOCK) {
    trace(Step::wait_zero_nonblock, base);
    return Duration{0};
  }
  return timeout_next(base);
}

// Returns true if any of the program's events is pending or active.
// Without one, nothing could ever end the wait.
static bool event_haveevents(event_base& base) {
  const bool any = base.event_count > 0;
  trace(any ? Step::events_remain : Step::no_events_remain, base,
        base.event_count);
  return any;
}

// Runs the callbacks of one active queue, if there are any. Returns
// true if the flags say that the loop must now stop.
static bool run_callbacks(event_base& base, int flags) {
  const TraceFrame frame(Cause::dispatch);
  if (base.event_count_active == 0) {
    trace(Step::nothing_active, base);
    if (!(flags & EVLOOP_NONBLOCK)) return false;
    trace(Step::nonblock_satisfied, base);
    return true;
  }
  event_process_active(base);
  if (!(flags & EVLOOP_ONCE)) return false;
  const bool done = base.event_count_active <= 0;
  trace(done ? Step::once_satisfied : Step::once_unsatisfied, base,
        base.event_count_active);
  return done;
}

// Runs the loop with no flags, which is the usual way.
int event_base_dispatch(event_base* base) {
  const TraceFrame frame;
  return event_base_loop(base, 0);
}

// Asks the loop to stop. It only sets a flag, because a callback
// cannot make its caller return. The loop tests the flag after
// every callback.
int event_base_loopbreak(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  base->event_break = true;
  trace(Step::break_requested, *base);
  return 0;
}
