// Taking a base apart. Its events are the program's, so they are
// deleted but not freed, and no callback runs except finalizers.
// libevent has this in event.c.
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "modern/internal/notify.h"
#include "support/log.h"

namespace loopscope {
namespace {

// Nobody may be running the loop now, so there is nothing to wait
// for.
void discard(event& ev) {
  event_del_nolock_(ev, EVENT_DEL_EVEN_IF_FINALIZING);
}

// Deletes the events of each entry of a table that has lists.
void discard_listed(const auto& table) {
  const TraceFrame frame;
  for (const auto& entry : table) {
    while (entry && !entry->events.empty())
      discard(*entry->events.first());
  }
}

// Deletes every event that is waiting for something.
void discard_pending(event_base& base) {
  const TraceFrame frame;
  discard_listed(base.sigmap);
  discard_listed(base.io);
  while (event* ev = min_heap_top(base.timeheap)) discard(*ev);
  discard_listed(base.common_timeout_queues);
}

// Empties one queue. A finalizer is a promise to free something, so
// it is kept even now.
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

// A finalizer may add, activate or finalize other events, so this
// goes round until nothing is queued. event_count is no guide: it
// includes readers of a negative fd, which are on no list.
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

// Frees the events that the library made for itself.
void free_own_events(event_base& base) {
  const TraceFrame frame;
  while (once_event* once = base.once_events.first())
    event_once_free(base, *once);
  for (const auto& list : base.common_timeout_queues) {
    if (!list) break;
    discard(list->timeout_event);
    event_debug_note_(list->timeout_event, DebugRecord::unknown);
    trace(Step::event_freed, list->timeout_event);
  }
}

// Also takes apart a base that could not be completed.
void event_base_free_(event_base* base, bool run_finalizers) {
  const TraceFrame frame(Cause::freeing);
  if (!base) base = current_base;
  if (!base) {
    event_warnx("event_base_free: there is no base to free");
    return;
  }
  trace(Step::base_free_begins, *base);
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
  trace(Step::base_freed, *base);
  mm_delete(base);
}

}  // namespace

void stop_backend(event_base& base) {
  const TraceFrame frame;
  evsig_dealloc_(base);
  base.evbase.reset();
  trace(Step::backend_released, base);
}

}  // namespace loopscope

using namespace loopscope;

void event_base_free(event_base* base) {
  const TraceFrame frame(Cause::freeing);
  event_base_free_(base, true);
}

// For when what the finalizers would free is already gone.
void event_base_free_nofinalize(event_base* base) {
  const TraceFrame frame(Cause::freeing);
  event_base_free_(base, false);
}
