// The loop. Each iteration asks how long it may sleep, sleeps,
// turns what happened into active events, and runs their callbacks.
// Everything else in the library prepares for one of those four.
// libevent has it in event.c.
#include "modern/internal/loop.h"

#include "modern/internal/base_lock.h"
#include "modern/internal/queues.h"
#include "modern/internal/timeouts.h"

namespace loopscope {
namespace {

// Makes this thread the loop's. Unlike 1.4, it forgets a request to
// stop that was made before the loop began.
void claim_loop(event_base& base) {
  const TraceFrame frame;
  base.running_loop = true;
  base.th_owner_id = evthread_get_id();
  trace(Step::loop_claimed, base);
  clear_time_cache(base);
  if (base.sig.ev_n_signals_added > 0) evsig_set_base_(base);
  if (base.event_gotterm || base.event_break) {
    base.event_gotterm = base.event_break = false;
    trace(Step::stop_forgotten, base);
  }
}

// These two last for one iteration.
void reset_iteration(event_base& base) {
  if (!base.event_continue && base.n_deferreds_queued == 0) return;
  base.event_continue = false;
  base.n_deferreds_queued = 0;
  trace(Step::iteration_reset, base);
}

// The flags stay set, so that the program can ask afterwards why
// the loop returned.
bool stop_requested(const event_base& base) {
  if (base.event_gotterm || base.event_break) {
    trace(Step::stop_obeyed, base);
    return true;
  }
  trace(Step::no_stop_requested, base);
  return false;
}

// With callbacks waiting, the loop only looks and does not sleep.
Wait choose_wait(event_base& base, int flags) {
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

// With nothing to wait for the loop would sleep for ever, unless
// another thread is going to add something.
bool out_of_work(const event_base& base, int flags) {
  if (base.event_count > 0) {
    trace(Step::events_remain, base, base.event_count);
    return false;
  }
  if (event_haveevents(base) || base.event_count_active > 0 ||
      (flags & EVLOOP_NO_EXIT_ON_EMPTY)) {
    trace(Step::empty_loop_goes_on, base);
    return false;
  }
  trace(Step::no_events_remain, base);
  return true;
}

// Runs what is active, and tells whether the flags are satisfied.
bool run_callbacks(event_base& base, int flags) {
  const TraceFrame frame;
  if (base.event_count_active == 0) {
    trace(Step::nothing_active, base);
    if (!(flags & EVLOOP_NONBLOCK)) return false;
    trace(Step::nonblock_satisfied, base);
    return true;
  }
  const int called = event_process_active(base);
  if (!(flags & EVLOOP_ONCE)) return false;
  if (base.event_count_active > 0) {
    trace(Step::once_unsatisfied, base, base.event_count_active);
    return false;
  }
  if (called == 0) {
    trace(Step::once_only_internal, base);
    return false;
  }
  trace(Step::once_satisfied, base);
  return true;
}

// Goes round until there is a reason to stop, and gives the result.
int iterate(event_base& base, int flags) {
  const TraceFrame frame;
  while (true) {
    trace(Step::iteration, base);
    reset_iteration(base);
    if (stop_requested(base)) return 0;

    const Wait wait = choose_wait(base, flags);
    if (out_of_work(base, flags)) return 1;
    event_queue_make_later_events_active(base);

    // Time passes in the wait, so the cached time must go.
    clear_time_cache(base);
    if (base.evbase->dispatch(wait) == -1) return -1;
    update_time_cache(base);

    timeout_process(base);
    if (run_callbacks(base, flags)) return 0;
  }
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

int event_base_loop(event_base* base, int flags) {
  const TraceFrame frame(Cause::loop);
  const BaseLock lock(*base);
  // There is one current_event and one owner, so one loop at most.
  if (base->running_loop) {
    trace(Step::loop_refused, *base);
    event_warnx("event_base_loop: this base's loop is running");
    return -1;
  }
  trace(Step::loop_entered, *base, flags);
  claim_loop(*base);

  const int result = iterate(*base, flags);

  clear_time_cache(*base);
  base->running_loop = false;
  trace(Step::loop_given_up, *base);
  trace(Step::loop_returned, *base, result);
  return result;
}

// The loop as most programs want it: until nothing is left.
int event_base_dispatch(event_base* base) {
  const TraceFrame frame;
  return event_base_loop(base, 0);
}
