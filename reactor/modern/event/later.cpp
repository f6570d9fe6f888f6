// A queue runs until it is empty, so callbacks that keep activating
// each other would prevent all I/O. The later queue breaks such a
// chain: a callback that is put there does not run in the present
// iteration, but after the next poll.
//
// No public function uses it. In libevent it serves the buffers,
// DNS and HTTP, whose "deferred" callbacks are queue entries that
// are not part of an event. In libevent: event.c.
#include "modern/internal/queues.h"

namespace loopscope {
namespace {

// After this many in one iteration, deferred callbacks must wait.
constexpr int MAX_DEFERREDS_QUEUED = 32;

// Counts one deferred callback towards that limit.
void count_deferred(event_base& base, const event_callback& evcb) {
  ++base.n_deferreds_queued;
  trace(Step::deferred_counted, {&evcb, &base},
        base.n_deferreds_queued);
}

}  // namespace

// Moves every callback from the later queue to its active queue.
// event_count_active includes both, so it does not change.
void event_queue_make_later_events_active(event_base& base) {
  const TraceFrame frame;
  while (event_callback* evcb = base.active_later_queue.first()) {
    base.active_later_queue.remove(*evcb);
    evcb->evcb_flags ^= EVLIST_ACTIVE_LATER | EVLIST_ACTIVE;
    trace(Step::later_promoted, {evcb, &base}, evcb->evcb_flags);
    append_to_active_queue(base, *evcb);
    if (evcb->evcb_closure == EV_CLOSURE_CB_SELF)
      count_deferred(base, *evcb);
  }
}

// Puts a callback on the later queue, unless it is on a queue
// already. Returns 1 if it was not, and otherwise 0.
int event_callback_activate_later_nolock_(event_base& base,
                                          event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_flags & queued_flags) return 0;
  event_queue_insert_active_later(base, evcb);
  if (evbase_need_notify(base)) evthread_notify_base(base);
  return 1;
}

// Like event_active_nolock_, but for the next iteration.
void event_active_later_nolock_(event& ev, int res) {
  const TraceFrame frame(Cause::activation);
  event_base_assert_locked(*ev.ev_base);
  if (ev.ev_flags & queued_flags) {
    ev.ev_res |= res;
    trace(Step::result_merged, ev, ev.ev_res, res);
    return;
  }
  ev.ev_res = static_cast<short>(res);
  trace(Step::result_set, ev, ev.ev_res);
  event_callback_activate_later_nolock_(*ev.ev_base,
                                        ev.ev_evcallback);
}

// Takes the base's lock, and activates the event for the next
// iteration.
void event_active_later_(event& ev, int res) {
  const TraceFrame frame;
  const BaseLock lock(*ev.ev_base);
  event_active_later_nolock_(ev, res);
}

// Sets up a callback that is not part of an event. It has no
// EVLIST_INIT, which is how the loop distinguishes it from an
// event.
void event_deferred_cb_init_(event_callback& evcb,
                             std::uint8_t priority,
                             deferred_cb_fn function, void* arg) {
  const TraceFrame frame;
  trace_introduce(&evcb, function);
  evcb = {.evcb_pri = priority,
          .evcb_closure = EV_CLOSURE_CB_SELF,
          .evcb_cb_union = {.evcb_selfcb = function},
          .evcb_arg = arg};
  trace<-4, -1>(Step::deferred_set_up, {&evcb, nullptr}, priority);
}

// Queues a deferred callback for this iteration, or for the next if
// this one has had too many. Returns 1 if it was not queued before,
// and otherwise 0.
int event_deferred_cb_schedule_(event_base* base,
                                event_callback& evcb) {
  const TraceFrame frame;
  if (!base) base = current_base;
  const BaseLock lock(*base);
  if (base->n_deferreds_queued > MAX_DEFERREDS_QUEUED) {
    trace(Step::deferred_over_limit, {&evcb, base});
    return event_callback_activate_later_nolock_(*base, evcb);
  }
  if (!event_callback_activate_nolock_(*base, evcb)) return 0;
  count_deferred(*base, evcb);
  return 1;
}

// Takes a callback off its queue, and deletes its event if it has
// one. Returns 0 or -1.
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

// Takes the base's lock, and cancels a deferred callback.
void event_deferred_cb_cancel_(event_base* base,
                               event_callback& evcb) {
  const TraceFrame frame;
  if (!base) base = current_base;
  const BaseLock lock(*base);
  event_callback_cancel_nolock_(*base, evcb, false);
}

}  // namespace loopscope
