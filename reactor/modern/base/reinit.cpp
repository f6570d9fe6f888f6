// After fork, parent and child have separate memory but the same
// epoll instance, signal pipe and wake-up descriptor. Each would
// receive the other's events and undo the other's registrations.
// event_reinit gives the child its own. In libevent: event.c.
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// Reports success without doing anything.
int nil_backend_del(event_base&, int, short, short, int&) {
  return 0;
}

// A back end that is used only for deleting.
constexpr eventop nil_eventop = {.name = "nil",
                                 .del = nil_backend_del};

// Deletes the library's two read events without telling the kernel,
// which would then stop watching them for the parent too.
void forget_shared_descriptors(event_base& base) {
  const TraceFrame frame;
  const eventop* evsel = std::exchange(base.evsel, &nil_eventop);
  evsig_stop_reading(base);
  evthread_close_notify(base);
  base.evsel = evsel;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Gives a forked child its own back end, signal pipe and wake-up
// descriptor, and registers again all that the evmap holds. Timers
// and queued callbacks do not change. Returns 0 or -1.
int event_reinit(event_base* base) {
  const TraceFrame frame(Cause::reinit);
  const BaseLock lock(*base);
  trace<-3>(Step::reinit_begins, *base);
  const bool was_notifiable = base->th_notify_fn != nullptr;
  forget_shared_descriptors(*base);

  stop_backend(*base);
  if (!start_backend(*base))
    event_errx(1, "event_reinit: cannot restart the back end");
  if (!evmap_reinit_(*base)) return -1;
  if (!was_notifiable) return 0;
  return evthread_make_base_notifiable_nolock_(*base);
}
