// Running callbacks: the only place where the loop calls an event's
// callback. A callback may add, delete or free any event, including
// its own, so the code here must assume little after each call.
// In libevent: event.c.
#include "classic/loop.h"
#include "classic/queues.h"
#include "trace/classic.h"

namespace loopscope {

static event* first_active(const event_base& base, int priority);
static void dequeue(event_base& base, event& ev);
static bool make_calls(event_base& base, event& ev);
static void detach_countdown(event& ev);
static void invoke(event& ev);

// Runs the callbacks of the most urgent queue that is not empty,
// until it is empty. A more urgent event that becomes active
// meanwhile waits for the next iteration. A queue that always has
// work starves the less urgent ones.
void event_process_active(event_base& base) {
  const TraceFrame frame;
  int priority = 0;
  while (priority < base.nactivequeues &&
         base.activequeues[priority].empty())
    ++priority;
  trace<-3, -1>(Step::queue_chosen, base, base.nactivequeues,
                priority);

  while (event* ev = first_active(base, priority)) {
    dequeue(base, *ev);
    if (!make_calls(base, *ev)) return;
  }
  trace<-4>(Step::queue_emptied, base, {}, priority);
}

// Returns the first event of a queue, or null. It finds the queue
// again each time, since a callback may have replaced the queues.
static event* first_active(const event_base& base, int priority) {
  if (priority >= base.nactivequeues) return nullptr;
  return base.activequeues[priority].first();
}

// Takes an event off its queue, and deletes it unless it is
// persistent. This comes before the call, so that the callback can
// add the event again, or free it.
static void dequeue(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev.ev_events & EV_PERSIST) {
    trace(Step::persistent_kept, ev);
    event_queue_remove(base, ev, EVLIST_ACTIVE);
  } else {
    trace<1>(Step::one_shot_deleted, ev);
    event_del(&ev);
  }
}

// Calls the event's callback ev_ncalls times: usually once, but
// once for each time that a signal arrived. Returns false if the
// loop must leave the queue at once.
//
// The count is a local variable, because a callback may free the
// event. It deletes the event first, which sets the count to zero.
// So the event is used again only while the count is not zero.
static bool make_calls(event_base& base, event& ev) {
  const TraceFrame frame;
  short ncalls = ev.ev_ncalls;
  if (ncalls == 0) {
    trace(Step::no_calls_owed, ev);
    return true;
  }
  // If this loop runs inside the event's own callback, it takes
  // over the outer loop's calls: event_del reaches only one count.
  if (ev.ev_pncalls) ncalls += std::exchange(*ev.ev_pncalls, 0);
  ev.ev_pncalls = &ncalls;
  trace(Step::countdown_started, ev, ncalls);

  while (ncalls != 0) {
    ev.ev_ncalls = --ncalls;
    trace(Step::countdown_ticked, ev, ncalls);
    if (ncalls == 0) detach_countdown(ev);
    invoke(ev);

    if (event_gotsig || base.event_break) {
      trace(Step::queue_abandoned, base, ncalls);
      if (ncalls != 0) detach_countdown(ev);
      return false;
    }
  }
  return true;
}

// Clears ev_pncalls, before the variable that it points at is gone.
static void detach_countdown(event& ev) {
  ev.ev_pncalls = nullptr;
  trace(Step::pncalls_cleared, ev);
}

// Calls the event's callback.
static void invoke(event& ev) {
  const TraceFrame frame;
  const short what = static_cast<short>(ev.ev_res);
  const TraceCall call(ev, ev.ev_callback, what, author_of(ev));
  ev.ev_callback(ev.ev_fd, what, ev.ev_arg);
}

}  // namespace loopscope
