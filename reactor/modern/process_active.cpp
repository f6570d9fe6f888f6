// Running the active queues. An iteration serves only the most
// urgent queue that holds work for the program, and then polls
// again, so a busy queue can starve the less urgent ones.
// In libevent: event.c.
#include "modern/internal/queues.h"

namespace loopscope {
namespace {

// How much of one queue may run before the next poll.
struct QueueLimit {
  int max_to_process = INT_MAX;    // callbacks of the program
  std::optional<timeval> endtime;  // absolute, on the base's clock
};

// Returns the limit that the base's configuration sets, with its
// time counted from now.
QueueLimit configured_limit(event_base& base) {
  const TraceFrame frame;
  QueueLimit limit{base.limits.max_dispatch_callbacks};
  if (const auto& duration = base.limits.max_dispatch_time) {
    update_time_cache(base);
    limit.endtime = gettime(base) + *duration;
  }
  return limit;
}

// Takes an entry off its active queue, and deletes it too if it is
// an event without EV_PERSIST. This comes before the callback, so
// that the callback may add the event again, or free it.
void dequeue(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  const bool is_event = evcb.evcb_flags & EVLIST_INIT;
  event* ev = is_event ? &event_callback_to_event(evcb) : nullptr;
  if (!ev || (ev->ev_events & EV_PERSIST) ||
      (ev->ev_flags & EVLIST_FINALIZING)) {
    trace<-2, -1>(Step::dequeued_only, {&evcb, &base});
    event_queue_remove_active(base, evcb);
  } else {
    trace<1>(Step::dequeued_and_deleted, *ev);
    event_del_nolock_(*ev, EVENT_DEL_NOBLOCK);
  }
}

// Runs one entry's callback. The lock is released meanwhile, so
// current_event tells other threads that the entry is in use.
void run_as_current_event(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  base.current_event = &evcb;
  trace(Step::current_event_set, {&evcb, &base});
  run_closure(base, evcb);
  trace_if(base.current_event, Step::current_event_cleared, base);
  base.current_event = nullptr;
  if (base.current_event_waiters > 0)
    release_callback_waiters(base);
}

// Returns true if the rest of the queue must wait for another poll,
// which may find a more urgent event. `count` callbacks have run.
bool must_poll_again(event_base& base, int count,
                     const QueueLimit& limit) {
  const TraceFrame frame;
  if (count >= limit.max_to_process) {
    trace(Step::callback_limit_reached, base, count);
    return true;
  }
  if (count > 0 && limit.endtime) {
    update_time_cache(base);
    if (gettime(base) >= *limit.endtime) {
      trace(Step::time_limit_reached, base, count);
      return true;
    }
  }
  trace_if(base.event_continue, Step::continue_obeyed, base);
  return base.event_continue;
}

// Returns the first entry of a queue, or null. A callback may
// replace the queues, so the queue may no longer exist.
event_callback* first_active(event_base& base, int priority) {
  if (!base.activequeues.holds(priority)) return nullptr;
  return base.activequeues[priority].first();
}

// Runs the callbacks of one queue, and of the entries that join it
// meanwhile. Returns how many of the program's callbacks ran, or -1
// after a loopbreak.
int event_process_active_single_queue(event_base& base,
                                      int priority,
                                      const QueueLimit& limit) {
  const TraceFrame frame(Cause::dispatch);
  int count = 0;
  while (event_callback* evcb = first_active(base, priority)) {
    dequeue(base, *evcb);
    if (!(evcb->evcb_flags & EVLIST_INTERNAL)) ++count;
    run_as_current_event(base, *evcb);

    if (base.event_break) {
      trace(Step::break_ends_queue, base);
      return -1;
    }
    if (must_poll_again(base, count, limit)) return count;
  }
  trace<-11>(Step::queue_emptied, base, {}, priority);
  return count;
}

}  // namespace

// Runs the callbacks of the most urgent queue that has any. Returns
// how many of the program's callbacks ran, or -1 after a loopbreak.
int event_process_active(event_base& base) {
  const TraceFrame frame(Cause::dispatch);
  const QueueLimit limited = configured_limit(base);
  const QueueLimit unlimited;
  int count = 0;
  // If only the library's callbacks ran, the next queue is served
  // too: they exist to activate the program's events.
  for (int i = 0; count == 0 && base.activequeues.holds(i); ++i) {
    if (base.activequeues[i].empty()) continue;
    trace(Step::queue_chosen, base, base.activequeues.size(), i);
    base.event_running_priority = i;
    trace(Step::serving_begins, base, {}, i);
    const bool is_limited =
        i >= base.limits.limit_callbacks_after_prio;
    trace_if<-2, -1>(
        !is_limited &&
            (limited.endtime || limited.max_to_process != INT_MAX),
        Step::limits_not_applied, base,
        base.limits.limit_callbacks_after_prio, i);
    count = event_process_active_single_queue(
        base, i, is_limited ? limited : unlimited);
  }
  base.event_running_priority = -1;
  trace(Step::serving_ended, base);
  return count;
}

}  // namespace loopscope
