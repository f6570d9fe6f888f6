// How can a thread free an event whose callback may be running in
// another thread? event_del waits, and can deadlock.
// event_del_noblock does not wait, and then nobody knows when it is
// safe to free anything. A finalizer solves both problems. It is
// queued like a callback, and the loop runs one callback at a time,
// so when it runs, the event's own callback has returned.
// In libevent: event.c.
#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// Sets EVLIST_FINALIZING. This is done last, because an entry with
// that flag cannot be activated.
void mark_finalizing(event_base& base, event_callback& evcb) {
  evcb.evcb_flags |= EVLIST_FINALIZING;
  trace(Step::finalizing_marked, {&evcb, &base}, evcb.evcb_flags);
}

// Replaces a cancelled callback by a finalizer, and activates it.
void queue_finalizer(event_base& base, event_callback& evcb,
                     deferred_cb_fn finalizer) {
  const TraceFrame frame;
  evcb.evcb_closure = EV_CLOSURE_CB_FINALIZE;
  evcb.evcb_cb_union.evcb_cbfinalize = finalizer;
  trace(Step::finalizer_installed, {&evcb, &base},
        evcb.evcb_closure);
  event_callback_activate_nolock_(base, evcb);
  mark_finalizing(base, evcb);
}

// Deletes the event, replaces its callback by the finalizer, and
// activates it. Returns 0, or -1 if it has no base.
int event_finalize_impl_(event& ev, EventClosure closure,
                         event_finalize_callback_fn finalizer) {
  const TraceFrame frame(Cause::own);
  if (!has_base(ev, "event_finalize")) return -1;
  const BaseLock lock(*ev.ev_base);
  event_del_nolock_(ev, EVENT_DEL_NOBLOCK);
  ev.ev_closure = closure;
  ev.ev_evcallback.evcb_cb_union.evcb_evfinalize = finalizer;
  trace(Step::finalizer_installed, ev, closure);
  event_active_nolock_(ev, EV_FINALIZE, 1);
  mark_finalizing(*ev.ev_base, ev.ev_evcallback);
  return 0;
}

// Calls an event's finalizer.
void call_finalizer(event& ev) {
  const TraceFrame frame;
  const auto cb = ev.ev_evcallback.evcb_cb_union.evcb_evfinalize;
  const TraceCall call(ev, cb, EV_FINALIZE);
  cb(&ev, ev.ev_arg);
}

// Calls an event's finalizer, and frees the event if its closure
// says so. The finalizer itself may free the event, so the closure
// is read first.
void finalize_event(event& ev) {
  const TraceFrame frame;
  const bool frees =
      ev.ev_closure == EV_CLOSURE_EVENT_FINALIZE_FREE;
  event_debug_note_teardown_(ev);
  call_finalizer(ev);
  if (!frees) return;
  trace<1>(Step::event_freed, ev);
  mm_free(&ev);
}

}  // namespace

// Runs the finalizer of an entry that has left its queue. The
// caller does not hold the lock.
void run_finalizer(event_base& base, event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_closure != EV_CLOSURE_CB_FINALIZE) {
    finalize_event(event_callback_to_event(evcb));
    return;
  }
  const auto cb = evcb.evcb_cb_union.evcb_cbfinalize;
  const TraceCall c({&evcb, &base}, cb, EV_FINALIZE, author_of(cb));
  cb(&evcb, evcb.evcb_arg);
}

// Like event_finalize, for a callback that is not part of an event.
void event_callback_finalize_(event_base& base, unsigned /*flags*/,
                              event_callback& evcb,
                              deferred_cb_fn finalizer) {
  const TraceFrame frame;
  const BaseLock lock(base);
  event_callback_cancel_nolock_(base, evcb, false);
  queue_finalizer(base, evcb, finalizer);
}

// Cancels all the callbacks of one object, and makes one of them
// its finalizer, which receives `arg`. That is the one that is
// running, if any, so that the finalizer comes after it. Otherwise
// it is the first. A null entry is skipped.
void event_callback_finalize_many_(
    event_base& base, std::span<event_callback* const> all,
    deferred_cb_fn finalizer, void* arg) {
  const TraceFrame frame(Cause::deletion);
  const BaseLock lock(base);
  event_callback* chosen = all.front();
  for (event_callback* evcb : all) {
    if (!evcb) continue;
    if (evcb == base.current_event) chosen = evcb;
    event_callback_cancel_nolock_(base, *evcb, false);
  }
  chosen->evcb_arg = arg;
  queue_finalizer(base, *chosen, finalizer);
}

}  // namespace loopscope

using namespace loopscope;

// Deletes the event, and makes the loop call `finalizer` when the
// event's callback is certainly not running. Returns 0 or -1.
int event_finalize(unsigned /*flags*/, event* ev,
                   event_finalize_callback_fn finalizer) {
  const TraceFrame frame;
  return event_finalize_impl_(*ev, EV_CLOSURE_EVENT_FINALIZE,
                              finalizer);
}

// Like event_finalize, but the loop then frees the event, which
// must come from event_new.
int event_free_finalize(unsigned /*flags*/, event* ev,
                        event_finalize_callback_fn finalizer) {
  const TraceFrame frame;
  return event_finalize_impl_(*ev, EV_CLOSURE_EVENT_FINALIZE_FREE,
                              finalizer);
}
