#include "classic/eventop.h"

#include <cerrno>
#include <cstdlib>

#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {

// Starts the first back end that is allowed and works, trying the
// fastest first. secure_getenv ignores the environment in a set-uid
// program, so that its caller cannot control it.
void backend_choose(event_base& base) {
  const TraceFrame frame;
  for (const eventop* op : {&epollops, &pollops, &selectops}) {
    const bool disabled = secure_getenv(op->off_switch);
    trace_if<-1>(disabled, Step::backend_skipped, base, op->method);
    if (!disabled && backend_init(base, *op)) {
      if (secure_getenv("EVENT_SHOW_METHOD"))
        event_msgx("libevent using: %s", op->name);
      return;
    }
  }
  event_errx(1, "event_base_new: no back end is available");
}

// Starts one back end, then the signal pair. Returns false if the
// back end does not start.
bool backend_init(event_base& base, const eventop& op) {
  const TraceFrame frame;
  base.evsel = &op;
  base.evbase = op.init();
  trace(base.evbase ? Step::backend_chosen : Step::backend_failed,
        base, op.method);
  if (!base.evbase) return false;
  evsignal_init(base);
  return true;
}

// Stops signal handling, then the back end. That order is needed,
// because deleting ev_signal uses the back end.
void backend_dealloc(event_base& base) {
  const TraceFrame frame;
  evsignal_dealloc(base);
  base.evsel->dealloc(base);
  base.evbase = nullptr;
  trace<-2>(Step::backend_released, base);
}

// Starts watching an event's descriptor or signal. Returns 0 or -1.
// A back end waits only for descriptors, so signal events go to
// evsignal_add.
int backend_add(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev.ev_events & EV_SIGNAL) return evsignal_add(base, ev);
  // The back end uses the descriptor as an index into its tables.
  if (ev.ev_fd < 0) {
    errno = EBADF;
    trace(Step::watch_refused, ev, errno, ev.ev_fd);
    return -1;
  }
  return base.evsel->add(base, ev);
}

// Stops watching an event's descriptor or signal. Returns 0 or -1.
int backend_del(event_base& base, event& ev) {
  const TraceFrame frame;
  if (ev.ev_events & EV_SIGNAL) return evsignal_del(base, ev);
  return base.evsel->del(base, ev);
}

// Activates the events of the signals that have arrived. Returns
// false if the wait failed. Within one priority, this makes the
// order: signals, then descriptors, then timers.
bool backend_woke(event_base& base, int ready) {
  const TraceFrame frame;
  // EINTR is not an error. It means that a signal handler has run.
  if (ready == -1 && errno != EINTR) {
    event_warn("%s failed", base.evsel->name);
    return false;
  }
  const bool caught = ready == -1 || base.sig.evsignal_caught;
  trace_if<-1>(!caught, Step::no_signal_caught, base);
  if (caught) evsignal_process(base);
  return true;
}

}  // namespace loopscope
