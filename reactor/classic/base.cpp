// Making and freeing a base. In libevent: event.c.
#include "classic/base.h"

#include "classic/clock.h"
#include "classic/loop.h"
#include "support/log.h"
#include "trace/trace.h"

using namespace loopscope;

namespace {

// Deletes the program's events from one list. An internal event is
// deleted later, by the code that added it.
template <typename List>
void delete_all_on(List& list) {
  const TraceFrame frame;
  event* next = list.first();
  while (event* ev = next) {
    next = List::next(*ev);  // while `ev` is still linked
    if (!(ev->ev_flags & EVLIST_INTERNAL)) event_del(ev);
  }
}

// Deletes all the program's events. The program owns them, so they
// outlive the base, and must not point into its freed memory.
void delete_events(event_base& base) {
  const TraceFrame frame;
  delete_all_on(base.eventqueue);
  while (event* ev = min_heap_top(base.timeheap)) event_del(ev);
  for (ActiveQueue& queue : base.activequeues) delete_all_on(queue);
}

}  // namespace

// Returns a new reactor, with no events and one priority.
event_base* event_base_new() {
  const TraceFrame frame;
  event_base* base = mm_new<event_base>();
  if (!base) event_err(1, "event_base_new");
  trace<-2>(Step::base_new, *base, sizeof(event_base));

  event_sigcb = nullptr;
  event_gotsig = 0;
  detect_monotonic();
  remember_time(*base);
  backend_choose(*base);
  event_base_priority_init(base, 1);
  return base;
}

// Deletes the base's events and frees the base. No callback runs.
void event_base_free(event_base* base) {
  const TraceFrame frame(Cause::freeing);
  if (!base) base = current_base;
  if (!base) return;
  trace<-4>(Step::base_free_begins, *base);
  if (base == current_base) {
    current_base = nullptr;
    trace(Step::current_base_cleared, *base);
  }
  delete_events(*base);
  event_once_free_all(*base);
  backend_dealloc(*base);
  trace<1>(Step::base_freed, *base);
  mm_delete(base);
}

// Replaces the active queues with `count` new ones. Returns 0, or
// -1 if an event is active, since it would be lost. Each event
// keeps its ev_pri, even if that queue no longer exists.
int event_base_priority_init(event_base* base, int count) {
  const TraceFrame frame;
  if (!base) return -1;
  if (base->event_count_active > 0 || count < 1) {
    trace(Step::priorities_refused, *base, count);
    return -1;
  }
  if (count == base->nactivequeues) return 0;
  if (!base->activequeues.replace(count))
    event_err(1, "event_base_priority_init");
  base->nactivequeues = count;
  trace(Step::priorities_set, *base, count);
  return 0;
}

// Returns the name of the base's back end.
const char* event_base_get_method(event_base* base) {
  return base ? base->evsel->name : nullptr;
}

// Returns the release of libevent that this engine behaves as.
const char* event_get_version() {
  return "1.4.15";
}

// Sends the library's messages to a function. In libevent: log.c.
void event_set_log_callback(event_log_cb callback) {
  log_fn = callback;
}
