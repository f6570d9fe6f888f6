// Freeing a base. Its events belong to the program, so they are
// deleted but not freed. No callback runs, except finalizers.
// In libevent: event.c.
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// Deletes an event. The loop must not be running now, so there is
// no callback to wait for.
void discard(event& ev) {
  const TraceFrame frame;
  event_del_nolock_(ev, EVENT_DEL_EVEN_IF_FINALIZING);
}

// Deletes the events on every list of a table.
void discard_listed(const auto& table) {
  const TraceFrame frame;
  for (const auto& entry : table) {
    while (entry && !entry->events.empty())
      discard(*entry->events.first());
  }
}

// Deletes every pending event.
void discard_pending(event_base& base) {
  const TraceFrame frame;
  discard_listed(base.sigmap);
  discard_listed(base.io);
  while (event* ev = min_heap_top(base.timeheap)) discard(*ev);
  discard_listed(base.common_timeout_queues);
}

// Empties one queue. Its finalizers can still be run, because the
// program relies on them to free memory.
void cancel_queue(event_base& base, evcallback_list& queue,
                  bool run_finalizers) {
  const TraceFrame frame;
  while (event_callback* evcb = queue.first()) {
    event_callback_cancel_nolock_(base, *evcb, true);
    if (run_finalizers && (evcb->evcb_flags & EVLIST_FINALIZING)) {
      const BaseUnlock unlock(base);
      run_finalizer(base, *evcb);
    }
  }
}

// Deletes every event, and empties every queue. A finalizer may
// add, activate or finalize other events, so this repeats until
// nothing is queued. It cannot wait for event_count to reach 0:
// that includes events with a negative fd, which are on no list.
void discard_all(event_base& base, bool run_finalizers) {
  const TraceFrame frame;
  discard_pending(base);
  while (base.event_count_active > 0) {
    for (evcallback_list& queue : base.activequeues)
      cancel_queue(base, queue, run_finalizers);
    cancel_queue(base, base.active_later_queue, run_finalizers);
    discard_pending(base);
  }
}

// Frees the events that the library allocated for itself.
void free_own_events(event_base& base) {
  const TraceFrame frame;
  while (once_event* once = base.once_events.first())
    event_once_free(base, *once);
  for (const auto& list : base.common_timeout_queues) {
    if (!list) break;
    discard(list->timeout_event);
    event_debug_note_teardown_(list->timeout_event);
    trace(Step::event_freed, list->timeout_event);
  }
}

// Frees the base, or current_base if it is null. The base may be
// one that could not be completed.
void event_base_free_(event_base* base, bool run_finalizers) {
  const TraceFrame frame(Cause::freeing);
  if (!base) base = current_base;
  if (!base) {
    event_warnx("event_base_free: there is no base to free");
    return;
  }
  trace<-7>(Step::base_free_begins, *base);
  {
    const BaseLock lock(*base);
    evthread_close_notify(*base);
    discard_all(*base, run_finalizers);
    free_own_events(*base);
    if (base->evbase) stop_backend(*base);
  }
  evthread_free_base_lock(*base);
  if (base == current_base) {
    current_base = nullptr;
    trace(Step::current_base_cleared, *base);
  }
  trace<1>(Step::base_freed, *base);
  mm_delete(base);
}

}  // namespace

}  // namespace loopscope

using namespace loopscope;

// Deletes all the base's events, runs its queued finalizers, and
// frees the base.
void event_base_free(event_base* base) {
  const TraceFrame frame;
  event_base_free_(base, true);
}

// Like event_base_free, but runs no finalizers. Use it when the
// memory that they would free is already freed.
void event_base_free_nofinalize(event_base* base) {
  const TraceFrame frame;
  event_base_free_(base, false);
}
