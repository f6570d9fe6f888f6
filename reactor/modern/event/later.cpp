// A queue is served until it is empty, so callbacks that keep
// activating each other would shut out all I/O. The later queue
// breaks such a chain: what is put there sits out the present
// iteration, and runs after the next poll.
//
// No public function uses it. In libevent it serves the buffers,
// DNS and HTTP, whose "deferred" callbacks are queue entries with
// no event around them. All of this is in its event.c.
#include "modern/internal/events.h"
#include "modern/internal/notify.h"
#include "modern/internal/queues.h"

namespace loopscope {
namespace {

// Past this many in one iteration, deferred callbacks must wait.
constexpr int MAX_DEFERREDS_QUEUED = 32;

// Counts a deferred callback against that allowance.
void count_deferred(event_base& base, const event_callback& evcb) {
  const int count = ++base.n_deferreds_queued;
  trace(Step::deferred_counted, about(base, evcb), count);
}

}  // namespace

// Both queues count as active, so only the flag changes.
void event_queue_make_later_events_active(event_base& base) {
  const TraceFrame frame;
  while (event_callback* evcb = base.active_later_queue.first()) {
    base.active_later_queue.remove(*evcb);
    evcb->evcb_flags ^= EVLIST_ACTIVE_LATER | EVLIST_ACTIVE;
    trace(Step::later_promoted, about(base, *evcb),
          evcb->evcb_flags);
    append_to_active_queue(base, *evcb);
    if (evcb->evcb_closure == EV_CLOSURE_CB_SELF)
      count_deferred(base, *evcb);
  }
}

// Gives 1 if the callback was on neither queue before.
int event_callback_activate_later_nolock_(event_base& base,
                                          event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_flags & queued_flags) return 0;
  event_queue_insert_active_later(base, evcb);
  if (evbase_need_notify(base)) evthread_notify_base(base);
  return 1;
}

// As event_active_nolock_, but for the next iteration.
void event_active_later_nolock_(event& ev, int res) {
  const TraceFrame frame(Cause::activation);
  event_base_assert_locked(*ev.ev_base);
  if (ev_flags(ev) & queued_flags) {
    ev.ev_res |= res;
    trace(Step::result_merged, ev, ev.ev_res, res);
    return;
  }
  ev.ev_res = static_cast<short>(res);
  trace(Step::result_set, ev, ev.ev_res);
  event_callback_activate_later_nolock_(*ev.ev_base,
                                        ev.ev_evcallback);
}

void event_active_later_(event& ev, int res) {
  const TraceFrame frame(Cause::activation);
  const BaseLock lock(*ev.ev_base);
  event_active_later_nolock_(ev, res);
}

// Sets up a callback with no event. It lacks EVLIST_INIT, which is
// how the loop tells the two kinds apart.
void event_deferred_cb_init_(event_callback& evcb,
                             std::uint8_t priority,
                             deferred_cb_fn function, void* arg) {
  const TraceFrame frame;
  evcb = {.evcb_pri = priority,
          .evcb_closure = EV_CLOSURE_CB_SELF,
          .evcb_cb_union = {.evcb_selfcb = function},
          .evcb_arg = arg};
  trace_introduce(&evcb, function);
  trace(Step::deferred_set_up, {&evcb, nullptr}, priority);
}

// Runs it in this iteration if that has not had too many already.
// Gives 1 if it was not queued before.
int event_deferred_cb_schedule_(event_base* base,
                                event_callback& evcb) {
  const TraceFrame frame;
  if (!base) base = current_base;
  const BaseLock lock(*base);
  if (base->n_deferreds_queued > MAX_DEFERREDS_QUEUED) {
    trace(Step::deferred_over_limit, about(*base, evcb));
    return event_callback_activate_later_nolock_(*base, evcb);
  }
  if (!event_callback_activate_nolock_(*base, evcb)) return 0;
  count_deferred(*base, evcb);
  return 1;
}

// event_del_nolock_, for either kind of queue entry.
int event_callback_cancel_nolock_(event_base& base,
                                  event_callback& evcb,
                                  int even_if_finalizing) {
  const TraceFrame frame;
  if ((evcb.evcb_flags & EVLIST_FINALIZING) && !even_if_finalizing)
    return 0;
  if (evcb.evcb_flags & EVLIST_INIT) {
    return event_del_nolock_(event_callback_to_event(evcb),
                             EVENT_DEL_EVEN_IF_FINALIZING);
  }
  event_queue_remove_queued(base, evcb);
  return 0;
}

void event_deferred_cb_cancel_(event_base* base,
                               event_callback& evcb) {
  const TraceFrame frame;
  if (!base) base = current_base;
  const BaseLock lock(*base);
  event_callback_cancel_nolock_(*base, evcb, false);
}

}  // namespace loopscope
