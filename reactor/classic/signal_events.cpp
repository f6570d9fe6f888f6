// The events that wait for signals. Each signal has a list of them,
// and has a handler while that list is not empty.
// In libevent: signal.c.
#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {

std::atomic<event_base*> evsignal_base = nullptr;

namespace {

// Returns the event's signal number. The number is an index into
// tables, so an invalid one ends the program.
int signal_of(const event& ev) {
  if (ev.ev_fd < 0 || ev.ev_fd >= NSIG)
    event_errx(abort_status, "there is no signal %d", ev.ev_fd);
  return ev.ev_fd;
}

// Installs the handler for a signal's first event. Also adds
// ev_signal, so that the handler's byte wakes the loop. Returns 0
// or -1.
int start_catching(event_base& base, int signal) {
  const TraceFrame frame;
  evsignal_info& sig = base.sig;
  if (evsignal_set_handler(sig.sh_old, signal, evsignal_handler))
    return -1;
  evsignal_claim(base);
  if (sig.ev_signal_added) return 0;
  if (event_add(&sig.ev_signal, nullptr) == -1) return -1;
  sig.ev_signal_added = true;
  trace(Step::ev_signal_added_set, base, true);
  return 0;
}

// Activates every event on a signal's list, for `count` calls.
void activate_all(SignalList& list, int count) {
  const TraceFrame frame;
  event* next = list.first();
  while (event* ev = next) {
    next = SignalList::next(*ev);  // while `ev` is still linked
    if (!(ev->ev_events & EV_PERSIST)) {
      trace(Step::one_shot_signal_deleted, *ev);
      event_del(ev);
    }
    // ev_ncalls is a short, so 65,536 signals count as none.
    event_active(ev, EV_SIGNAL, static_cast<short>(count));
  }
}

}  // namespace

// Makes this the base that receives signals. So the last base to
// add a signal or start its loop receives them all, even those that
// another base asked for.
void evsignal_claim(event_base& base) {
  trace_if(evsignal_base != &base, Step::evsignal_base_set, base);
  evsignal_base = &base;
}

// Appends the event to its signal's list. Returns 0 or -1. Only the
// first event installs the handler, which serves them all.
int evsignal_add(event_base& base, event& ev) {
  const TraceFrame frame;
  // ev_fd cannot be both a signal and a descriptor.
  if (ev.ev_events & (EV_READ | EV_WRITE))
    event_errx(1, "EV_SIGNAL cannot go with EV_READ or EV_WRITE");
  const int signal = signal_of(ev);
  SignalList& list = base.sig.evsigevents[signal];
  if (list.empty() && start_catching(base, signal) == -1) return -1;
  list.insert_tail(ev);
  trace(Step::signal_list_joined, ev, {}, signal);
  return 0;
}

// Removes the event from its signal's list. Returns 0 or -1. The
// last event restores the signal's old disposition. ev_signal stays
// added, but it is INTERNAL and does not keep the loop running.
int evsignal_del(event_base& base, event& ev) {
  const TraceFrame frame;
  const int signal = signal_of(ev);
  SignalList& list = base.sig.evsigevents[signal];
  list.remove(ev);
  trace(Step::signal_list_left, ev, {}, signal);
  if (!list.empty()) return 0;
  return evsignal_restore_handler(base.sig.sh_old, signal);
}

// Activates the events of each signal that the handler has counted.
// It goes by signal number, so the order of arrival is lost.
void evsignal_process(event_base& base) {
  const TraceFrame frame(Cause::signal);
  // Clear the flag first. A signal that arrives during the scan
  // sets it again, and the next iteration sees it.
  base.sig.evsignal_caught = false;
  trace(Step::caught_flag_cleared, base);
  for (int signal = 1; signal < NSIG; ++signal) {
    // Read and reset the counter in one atomic operation, so that
    // the handler cannot run between the two.
    const int count = base.sig.evsigcaught[signal].exchange(0);
    if (count == 0) continue;
    trace<-2>(Step::signal_count_taken, base, count, signal);
    activate_all(base.sig.evsigevents[signal], count);
  }
}

}  // namespace loopscope
