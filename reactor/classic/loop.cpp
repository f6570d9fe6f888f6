// The event loop. Each iteration has the same phases: see whether
// to stop, choose how long to wait, wait, find the timers that are
// due, and run callbacks. Only the wait ever sleeps, and only the
// last phase runs the program's code. The namesakes are in event.c.
#include "classic/loop.h"

#include <cerrno>

#include "classic/clock.h"

using namespace loopscope;

volatile std::sig_atomic_t event_gotsig = 0;
int (*event_sigcb)() = nullptr;

namespace {

// Obeying a request uses it up, so the loop can be run again. If
// both were made, the break is left for that next run.
bool stop_requested(event_base& base) {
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
  trace(Step::no_stop_requested, base);
  return false;
}

// Gives event_sigcb its turn. False if it wants the loop to fail.
bool serve_gotsig(event_base& base) {
  while (event_gotsig) {
    event_gotsig = 0;
    trace(Step::gotsig_obeyed, base, event_sigcb != nullptr);
    if (event_sigcb && event_sigcb() == -1) {
      errno = EINTR;
      trace(Step::sigcb_failed, base);
      return false;
    }
  }
  return true;
}

// With callbacks owed the loop must not sleep, but it still looks:
// something more urgent may have become ready.
Wait choose_wait(event_base& base, int flags) {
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

// Without events, nothing could ever end the wait.
bool event_haveevents(event_base& base) {
  if (base.event_count <= 0) {
    trace(Step::no_events_remain, base);
    return false;
  }
  trace(Step::events_remain, base, base.event_count);
  return true;
}

// Runs what is active. True if the flags say that this was all.
bool run_callbacks(event_base& base, int flags) {
  const TraceFrame frame;
  if (base.event_count_active == 0) {
    trace(Step::nothing_active, base);
    if (!(flags & EVLOOP_NONBLOCK)) return false;
    trace(Step::nonblock_satisfied, base);
    return true;
  }
  event_process_active(base);
  if (!(flags & EVLOOP_ONCE)) return false;
  if (base.event_count_active > 0) {
    trace(Step::once_unsatisfied, base, base.event_count_active);
    return false;
  }
  trace(Step::once_satisfied, base);
  return true;
}

// Reports a return from the loop, at the line that returns.
int leave(event_base& base, int result, Site site = Site::here()) {
  trace(Step::loop_returned, base, result, {}, site);
  return result;
}

}  // namespace

// The reactor's heart. Everything else prepares for this or is
// called by it.
int event_base_loop(event_base* which, int flags) {
  const TraceFrame frame(Cause::loop);
  if (!which) return -1;
  event_base& base = *which;
  trace(Step::loop_entered, base, flags);
  clear_time_cache(base);
  if (base.sig.ev_signal_added) evsignal_claim(base);

  while (true) {
    trace(Step::iteration, base);
    if (stop_requested(base)) break;
    if (!serve_gotsig(base)) return leave(base, -1);

    timeout_correct(base);
    const Wait wait = choose_wait(base, flags);
    // As in libevent, this way out leaves tv_cache filled. A timer
    // added afterwards counts from that stale time.
    if (!event_haveevents(base)) return leave(base, 1);

    remember_time(base);
    clear_time_cache(base);
    // Sleeps, then activates signals and ready descriptors.
    if (base.evsel->dispatch(base, wait) == -1)
      return leave(base, -1);
    update_time_cache(base);

    timeout_process(base);
    if (run_callbacks(base, flags)) break;
  }
  clear_time_cache(base);
  return leave(base, 0);
}

// The usual way to run the loop: until no event is left.
int event_base_dispatch(event_base* base) {
  const TraceFrame frame;
  return event_base_loop(base, 0);
}

// A callback cannot return from the loop that called it, so it
// leaves a note. The loop reads it after every callback.
int event_base_loopbreak(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  base->event_break = true;
  trace(Step::break_requested, *base);
  return 0;
}
