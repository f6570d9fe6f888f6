// Making and freeing a base. The namesakes are in event.c.
#include "classic/base.h"

#include "classic/clock.h"
#include "classic/loop.h"
#include "support/log.h"
#include "trace/trace.h"

using namespace loopscope;

namespace {

// Deletes the program's events from one list. The library's own
// are left for the part that added them.
template <typename List>
void delete_all_on(List& list) {
  event* next = list.first();
  while (event* ev = next) {
    next = List::next(*ev);  // while `ev` is still linked
    if (!(ev->ev_flags & EVLIST_INTERNAL)) event_del(ev);
  }
}

// The program owns its events, so they outlive the base. None may
// be left linked into memory that is about to go.
void delete_events(event_base& base) {
  delete_all_on(base.eventqueue);
  while (event* ev = min_heap_top(base.timeheap)) event_del(ev);
  for (ActiveQueue& queue : base.activequeues) delete_all_on(queue);
}

}  // namespace

// Makes a reactor with no events and one priority.
event_base* event_base_new() {
  const TraceFrame frame;
  event_base* base = mm_new<event_base>();
  if (!base) event_err(1, "event_base_new");
  trace(Step::base_new, *base, sizeof(event_base));

  event_sigcb = nullptr;
  event_gotsig = 0;
  detect_monotonic();
  remember_time(*base);
  backend_choose(*base);
  event_base_priority_init(base, 1);
  return base;
}

// Undoes event_base_new. No callback runs.
void event_base_free(event_base* base) {
  const TraceFrame frame(Cause::freeing);
  if (!base) base = current_base;
  if (!base) return;
  trace(Step::base_free_begins, *base);
  if (base == current_base) {
    current_base = nullptr;
    trace(Step::current_base_cleared, *base);
  }
  delete_events(*base);
  event_once_free_all(*base);
  backend_dealloc(*base);
  trace(Step::base_freed, *base);
  mm_delete(base);
}

// Replaces the active queues, so they must all be empty. Events
// keep their ev_pri, even one that no longer has a queue.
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

// Tells a program which back end it got.
const char* event_base_get_method(event_base* base) {
  return base ? base->evsel->name : nullptr;
}

// Tells a program which libevent's behaviour to expect.
const char* event_get_version() {
  return "1.4.15";
}

// Lets a program take over the library's messages (log.c).
void event_set_log_callback(event_log_cb callback) {
  log_fn = callback;
}
