#include "classic/eventop.h"

#include <cerrno>
#include <cstdlib>

#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {

// Fastest first. secure_getenv ignores the environment of a
// set-uid program, which its caller must not be able to steer.
void backend_choose(event_base& base) {
  const TraceFrame frame;
  for (const eventop* op : {&epollops, &pollops, &selectops}) {
    if (secure_getenv(op->off_switch)) {
      trace(Step::backend_skipped, base, op->method);
    } else if (backend_init(base, *op)) {
      if (secure_getenv("EVENT_SHOW_METHOD"))
        event_msgx("libevent using: %s", op->name);
      return;
    }
  }
  event_errx(1, "event_base_new: no back end is available");
}

bool backend_init(event_base& base, const eventop& op) {
  const TraceFrame frame;
  base.evsel = &op;
  base.evbase = op.init();
  if (!base.evbase) {
    trace(Step::backend_failed, base, op.method);
    return false;
  }
  trace(Step::backend_chosen, base, op.method);
  evsignal_init(base);
  return true;
}

// Signals first: deleting ev_signal still needs the back end.
void backend_dealloc(event_base& base) {
  const TraceFrame frame;
  evsignal_dealloc(base);
  base.evsel->dealloc(base);
  base.evbase = nullptr;
  trace(Step::backend_released, base);
}

// The kernel cannot wait for a signal as it does for a descriptor,
// so signal events take a way of their own.
int backend_add(event_base& base, event& ev) {
  if (ev.ev_events & EV_SIGNAL) return evsignal_add(base, ev);
  // The number will index the back end's tables.
  if (ev.ev_fd < 0) {
    errno = EBADF;
    trace(Step::watch_refused, ev, errno, ev.ev_fd);
    return -1;
  }
  return base.evsel->add(base, ev);
}

int backend_del(event_base& base, event& ev) {
  if (ev.ev_events & EV_SIGNAL) return evsignal_del(base, ev);
  return base.evsel->del(base, ev);
}

// Signals are activated here, before any descriptor, and timers
// only afterwards. That is their order within one priority.
bool backend_woke(event_base& base, int ready) {
  const TraceFrame frame;
  // EINTR is no error. It says that a signal handler has run.
  if (ready == -1 && errno != EINTR) {
    event_warn("%s failed", base.evsel->name);
    return false;
  }
  if (ready == -1 || base.sig.evsignal_caught) {
    evsignal_process(base);
  } else {
    trace(Step::no_signal_caught, base);
  }
  return true;
}

}  // namespace loopscope
