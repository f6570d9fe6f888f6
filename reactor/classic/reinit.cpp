// After fork, parent and child share one epoll instance and one
// socket pair, so each would steal the other's wake-ups. The child
// needs its own. The namesake is in event.c.
#include "classic/queues.h"

using namespace loopscope;

namespace {

// event_del would also remove the descriptor from the shared epoll
// instance, and leave the parent deaf to signals. So ev_signal only
// leaves our own lists.
void forget_ev_signal(event_base& base) {
  const TraceFrame frame;
  event& ev = base.sig.ev_signal;
  event_queue_remove(base, ev, EVLIST_INSERTED);
  if (ev.ev_flags & EVLIST_ACTIVE)
    event_queue_remove(base, ev, EVLIST_ACTIVE);
  base.sig.ev_signal_added = false;
  trace(Step::ev_signal_added_set, base, false);
}

}  // namespace

// Starts the back end afresh, and tells it about every event again.
// Timers need nothing: the kernel never knew of them.
int event_reinit(event_base* base) {
  const TraceFrame frame(Cause::reinit);
  if (!base) return -1;
  trace(Step::reinit_begins, *base);
  if (base->sig.ev_signal_added) forget_ev_signal(*base);

  backend_dealloc(*base);
  if (!backend_init(*base, *base->evsel))
    event_errx(1, "event_reinit: the back end did not start");

  int result = 0;
  for (event& ev : base->eventqueue) {
    if (backend_add(*base, ev) == -1) result = -1;
  }
  return result;
}
