// Serving the active queues. An iteration serves only the most
// urgent queue that holds work for the program, and then polls
// again, so a busy queue can starve those below it.
#include "modern/internal/base_lock.h"
#include "modern/internal/events.h"
#include "modern/internal/loop.h"
#include "modern/internal/queues.h"

namespace loopscope {
namespace {

// How much of one queue may be served before the next poll.
struct Allowance {
  int max_to_process = INT_MAX;    // callbacks of the program
  std::optional<timeval> endtime;  // on the base's clock
};

// This comes before the callback, so that the callback is free to
// add the event again, or to free it.
void dequeue(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  const bool is_event = evcb.evcb_flags & EVLIST_INIT;
  if (is_event && !(evcb.evcb_flags & EVLIST_FINALIZING)) {
    event& ev = event_callback_to_event(evcb);
    if (!(ev.ev_events & EV_PERSIST)) {
      trace(Step::dequeued_and_deleted, ev);
      event_del_nolock_(ev, EVENT_DEL_NOBLOCK);
      return;
    }
  }
  trace(Step::dequeued_only, about(base, evcb));
  event_queue_remove_active(base, evcb);
}

// The callback runs without the lock. current_event is how other
// threads can tell meanwhile that this entry is in use.
void run_as_current_event(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  base.current_event = &evcb;
  trace(Step::current_event_set, about(base, evcb));
  run_closure(base, evcb);
  if (std::exchange(base.current_event, nullptr))
    trace(Step::current_event_cleared, base);
  if (base.current_event_waiters > 0)
    release_callback_waiters(base);
}

// After each callback: should the rest of the queue wait for a
// fresh poll, which may find something more urgent?
bool must_poll_again(event_base& base, int count,
                     const Allowance& allowance) {
  const TraceFrame frame;
  if (count >= allowance.max_to_process) {
    trace(Step::callback_limit_reached, base, count);
    return true;
  }
  if (count > 0 && allowance.endtime) {
    update_time_cache(base);
    if (gettime(base) >= *allowance.endtime) {
      trace(Step::time_limit_reached, base, count);
      return true;
    }
  }
  if (base.event_continue) trace(Step::continue_obeyed, base);
  return base.event_continue;
}

// Serves one queue, with whatever joins it meanwhile. Gives how
// many of the program's callbacks ran, or -1 after a loopbreak.
int event_process_active_single_queue(event_base& base,
                                      int priority,
                                      const Allowance& allowance) {
  const TraceFrame frame(Cause::dispatch);
  int count = 0;
  // A callback may replace the queues, once they are all empty.
  while (base.activequeues.holds(priority)) {
    event_callback* evcb = base.activequeues[priority].first();
    if (!evcb) break;
    dequeue(base, *evcb);
    if (!(evcb->evcb_flags & EVLIST_INTERNAL)) ++count;
    run_as_current_event(base, *evcb);

    if (base.event_break) {
      trace(Step::break_ends_queue, base);
      return -1;
    }
    if (must_poll_again(base, count, allowance)) return count;
  }
  trace(Step::queue_emptied, base, {}, priority);
  return count;
}

// The configured limits, as they stand for this iteration.
Allowance limited_allowance(event_base& base) {
  const TraceFrame frame;
  Allowance allowance{base.limits.max_dispatch_callbacks};
  if (const auto& duration = base.limits.max_dispatch_time) {
    update_time_cache(base);
    allowance.endtime = gettime(base) + *duration;
  }
  return allowance;
}

}  // namespace

int event_process_active(event_base& base) {
  const TraceFrame frame(Cause::dispatch);
  const Allowance limited = limited_allowance(base);
  const Allowance unlimited;
  int count = 0;
  // The library's own callbacks do not use up the iteration: they
  // exist to activate the program's, which should follow at once.
  for (int priority = 0;
       count == 0 && base.activequeues.holds(priority);
       ++priority) {
    if (base.activequeues[priority].empty()) continue;
    trace(Step::queue_chosen, base, base.activequeues.size(),
          priority);
    base.event_running_priority = priority;
    trace(Step::serving_begins, base, {}, priority);
    const bool is_limited =
        priority >= base.limits.limit_callbacks_after_prio;
    count = event_process_active_single_queue(
        base, priority, is_limited ? limited : unlimited);
  }
  base.event_running_priority = -1;
  trace(Step::serving_ended, base);
  return count;
}

}  // namespace loopscope
