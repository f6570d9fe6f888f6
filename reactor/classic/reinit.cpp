// After fork, parent and child share one epoll instance and one
// socket pair, so each could receive the other's notifications. The
// child needs its own. In libevent: event.c.
#include "classic/queues.h"

using namespace loopscope;

namespace {

// Removes ev_signal from the base's lists, but not from the back
// end. event_del would also remove it from the shared epoll
// instance, and then signals would not wake the parent's loop.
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

// Restarts the back end, and registers every event again. Returns
// 0, or -1 if any registration fails. Timers need nothing, since
// the kernel does not know about them.
int event_reinit(event_base* base) {
  const TraceFrame frame(Cause::reinit);
  if (!base) return -1;
  trace<-3>(Step::reinit_begins, *base);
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
