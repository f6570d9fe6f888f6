// The events that wait for signals: one list for each signal, and
// one handler for as long as that list is not empty. The namesakes
// are in signal.c.
#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {

std::atomic<event_base*> evsignal_base = nullptr;

namespace {

// The number indexes our tables, so a wrong one ends the program.
int signal_of(const event& ev) {
  if (ev.ev_fd < 0 || ev.ev_fd >= NSIG)
    event_errx(abort_status, "there is no signal %d", ev.ev_fd);
  return ev.ev_fd;
}

// For a signal's first event: catch the signal, and make sure that
// the handler's byte will wake the loop.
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

// Every event on the list is owed one call for each signal.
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

// The last base to add a signal or start its loop takes all
// signals, even those that another base asked for.
void evsignal_claim(event_base& base) {
  if (evsignal_base.exchange(&base) != &base)
    trace(Step::evsignal_base_set, base);
}

// However many events want a signal, there is one handler.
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

// The last event to leave gives the signal back. ev_signal stays
// added, but being INTERNAL it does not keep the loop alive.
int evsignal_del(event_base& base, event& ev) {
  const TraceFrame frame;
  const int signal = signal_of(ev);
  SignalList& list = base.sig.evsigevents[signal];
  list.remove(ev);
  trace(Step::signal_list_left, ev, {}, signal);
  if (!list.empty()) return 0;
  return evsignal_restore_handler(base.sig.sh_old, signal);
}

// Signals come out in order of number, not of arrival.
void evsignal_process(event_base& base) {
  const TraceFrame frame(Cause::signal);
  // The flag goes first. A signal that arrives during the scan
  // sets it again, and is seen in the next iteration.
  base.sig.evsignal_caught = false;
  trace(Step::caught_flag_cleared, base);
  for (int signal = 1; signal < NSIG; ++signal) {
    // Reading and zeroing are one instruction, which a handler
    // cannot come between.
    const int count = base.sig.evsigcaught[signal].exchange(0);
    if (count == 0) continue;
    trace(Step::signal_count_taken, base, count, signal);
    activate_all(base.sig.evsigevents[signal], count);
  }
}

}  // namespace loopscope
