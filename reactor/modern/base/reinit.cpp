// After fork, parent and child have separate memory but the same
// epoll instance, signal pipe and wake-up descriptor. Each would
// receive the other's events and undo the other's registrations.
// event_reinit gives the child its own (event.c).
#include "modern/internal/notify.h"
#include "support/log.h"

namespace loopscope {
namespace {

// A back end that does nothing: libevent's nil_eventop.
class NilBackend final : public Backend {
 public:
  using Backend::Backend;
  int add(int, short, short, int&) override { return 0; }
  int del(int, short, short, int&) override { return 0; }
  int dispatch(Wait) override { return -1; }
};

// Deletes the library's two readers without the kernel hearing of
// it, which would take them away from the parent as well.
void forget_shared_descriptors(event_base& base) {
  const TraceFrame frame;
  NilBackend nil(base);
  Backend* const real = base.evbase.release();
  base.evbase.reset(&nil);
  evsig_stop_reading(base);
  evthread_close_notify(base);
  std::ignore = base.evbase.release();  // it is not ours to free
  base.evbase.reset(real);
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// The evmap says what should be watched, so the new back end can be
// told from that. Timers and queued callbacks carry on untouched.
int event_reinit(event_base* base) {
  const TraceFrame frame(Cause::reinit);
  const BaseLock lock(*base);
  trace(Step::reinit_begins, *base);
  const bool was_notifiable = base->th_notify_fn != nullptr;
  forget_shared_descriptors(*base);

  stop_backend(*base);
  if (!start_backend(*base))
    event_errx(1, "event_reinit: cannot restart the back end");
  if (!evmap_io_reinit_(*base) || !evmap_signal_reinit_(*base))
    return -1;
  if (!was_notifiable) return 0;
  return evthread_make_base_notifiable_nolock_(*base);
}
