// How can a thread get rid of an event whose callback may be
// running elsewhere? event_del waits, and can deadlock;
// event_del_noblock does not, and then nobody knows when it is safe
// to free anything. A finalizer solves both. It is queued like a
// callback, and the loop runs one callback at a time, so when it
// runs the event's own callback is certainly over.
//
// libevent has this in event.c.
#include "modern/internal/base_lock.h"
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// Comes last, since nothing can activate an entry that has it.
void mark_finalizing(event_base& base, event_callback& evcb) {
  evcb.evcb_flags |= EVLIST_FINALIZING;
  trace(Step::finalizing_marked, about(base, evcb),
        evcb.evcb_flags);
}

// Turns the event into a request to run the finalizer.
int event_finalize_impl_(event& ev, EventClosure closure,
                         event_finalize_callback_fn finalizer) {
  const TraceFrame frame(Cause::own);
  if (!ev.ev_base) {
    warn_no_base(ev, "event_finalize");
    return -1;
  }
  const BaseLock lock(*ev.ev_base);
  event_del_nolock_(ev, EVENT_DEL_NOBLOCK);
  ev_closure(ev) = closure;
  ev.ev_evcallback.evcb_cb_union.evcb_evfinalize = finalizer;
  trace(Step::finalizer_installed, ev, closure);
  event_active_nolock_(ev, EV_FINALIZE, 1);
  mark_finalizing(*ev.ev_base, ev.ev_evcallback);
  return 0;
}

// The finalizer may free the memory around the event, so all that
// is needed afterwards is read first.
void finalize_event(event& ev) {
  const Subject subject = ev;
  const auto finalizer =
      ev.ev_evcallback.evcb_cb_union.evcb_evfinalize;
  const bool frees =
      ev_closure(ev) == EV_CLOSURE_EVENT_FINALIZE_FREE;
  event_debug_note_(ev, DebugRecord::unknown);
  {
    const TraceCall call(ev, finalizer, EV_FINALIZE,
                         Author::program);
    finalizer(&ev, ev_arg(ev));
  }
  if (!frees) return;
  trace(Step::event_freed, subject);
  mm_free(&ev);
}

}  // namespace

void run_finalizer(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_closure != EV_CLOSURE_CB_FINALIZE) {
    finalize_event(event_callback_to_event(evcb));
    return;
  }
  const auto finalizer = evcb.evcb_cb_union.evcb_cbfinalize;
  const TraceCall call(about(base, evcb), finalizer, EV_FINALIZE,
                       Author::program);
  finalizer(&evcb, evcb.evcb_arg);
}

// The same service for a callback with no event.
void event_callback_finalize_(event_base& base, unsigned /*flags*/,
                              event_callback& evcb,
                              deferred_cb_fn finalizer) {
  const TraceFrame frame;
  const BaseLock lock(base);
  event_callback_cancel_nolock_(base, evcb, false);
  evcb.evcb_closure = EV_CLOSURE_CB_FINALIZE;
  evcb.evcb_cb_union.evcb_cbfinalize = finalizer;
  trace(Step::finalizer_installed, about(base, evcb),
        evcb.evcb_closure);
  event_callback_activate_nolock_(base, evcb);
  mark_finalizing(base, evcb);
}

}  // namespace loopscope

using namespace loopscope;

int event_finalize(unsigned /*flags*/, event* ev,
                   event_finalize_callback_fn finalizer) {
  const TraceFrame frame(Cause::own);
  return event_finalize_impl_(*ev, EV_CLOSURE_EVENT_FINALIZE,
                              finalizer);
}

// For an event from event_new: the loop frees it afterwards.
int event_free_finalize(unsigned /*flags*/, event* ev,
                        event_finalize_callback_fn finalizer) {
  const TraceFrame frame;
  return event_finalize_impl_(*ev, EV_CLOSURE_EVENT_FINALIZE_FREE,
                              finalizer);
}
