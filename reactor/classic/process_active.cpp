// Running callbacks: the only place where the loop calls the
// program. A callback may add, delete or free any event, its own
// included, so little can be taken for granted after one. The
// namesake is in event.c.
#include "classic/loop.h"
#include "classic/queues.h"

namespace loopscope {
namespace {

// The head of a queue, or null. It is looked up afresh each time,
// since a callback may even have replaced the queues.
event* first_active(const event_base& base, int priority) {
  if (priority >= base.nactivequeues) return nullptr;
  return base.activequeues[priority].first();
}

// This comes before the call, so that the callback finds its event
// in a state in which it can be added again, or freed.
void dequeue(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev.ev_events & EV_PERSIST) {
    trace(Step::persistent_kept, ev);
    event_queue_remove(base, ev, EVLIST_ACTIVE);
  } else {
    trace(Step::one_shot_deleted, ev);
    event_del(&ev);
  }
}

// Whose code an event's callback is.
Author author_of(const event& ev) {
  const bool ours = (ev.ev_flags & EVLIST_INTERNAL) ||
                    ev.ev_callback == event_once_cb;
  return ours ? Author::library : Author::program;
}

// The moment that everything else is for.
void invoke(event& ev) {
  const TraceFrame frame;
  const short what = static_cast<short>(ev.ev_res);
  const TraceCall call(ev, ev.ev_callback, what, author_of(ev));
  ev.ev_callback(ev.ev_fd, what, ev.ev_arg);
}

// ev_pncalls must not outlive the local variable it points at.
void detach_countdown(event& ev) {
  ev.ev_pncalls = nullptr;
  trace(Step::pncalls_cleared, ev);
}

// Makes the calls that an event is owed: one, or one for each time
// its signal came. False if the loop must leave the queue at once.
//
// The count is a local, because after a call the event may be gone.
// If it is, event_del has zeroed the count through ev_pncalls. So
// the event is touched again only while the count is not zero.
bool make_calls(event_base& base, event& ev) {
  const TraceFrame frame;
  short ncalls = ev.ev_ncalls;
  if (ncalls == 0) {
    trace(Step::no_calls_owed, ev);
    return true;
  }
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

}  // namespace

// One queue an iteration, and all of it. So an urgent event that
// becomes active meanwhile waits for this queue to empty, and a
// queue that is never empty starves all those after it.
void event_process_active(event_base& base) {
  const TraceFrame frame(Cause::dispatch);
  int priority = 0;
  while (priority < base.nactivequeues &&
         base.activequeues[priority].empty())
    ++priority;
  trace(Step::queue_chosen, base, base.nactivequeues, priority);

  while (event* ev = first_active(base, priority)) {
    dequeue(base, *ev);
    if (!make_calls(base, *ev)) return;
  }
  trace(Step::queue_emptied, base, {}, priority);
}

}  // namespace loopscope
