// The reactor itself: everything one event loop knows. libevent
// declares it in event-internal.h.
#pragma once

#include <event.h>

#include "classic/eventop.h"
#include "classic/evsignal.h"
#include "classic/once.h"
#include "support/min_heap.h"

namespace loopscope {

// The same event can be on both, each through its own link.
using EventQueue = TailQueue<event, &event::ev_next>;
using ActiveQueue = TailQueue<event, &event::ev_active_next>;

// The base of the functions that take none. event_init sets it.
extern event_base* current_base;

}  // namespace loopscope

struct event_base {
  // The back end: how this base asks the kernel what is ready.
  const loopscope::eventop* evsel = nullptr;
  // That back end's own state. Only it knows the full type.
  loopscope::BackendState* evbase = nullptr;

  // Places held by the program's events in the heap, on eventqueue
  // and on the active queues. One event can hold all three. At
  // zero nothing can ever happen, so the loop returns.
  int event_count = 0;
  // Events on the active queues, the library's own included.
  int event_count_active = 0;

  // Stop before the next iteration. loopexit's timer sets it.
  bool event_gotterm = false;
  // Stop after the running callback. loopbreak sets it.
  bool event_break = false;

  // The events whose callbacks are owed, one queue a priority.
  loopscope::Array<loopscope::ActiveQueue> activequeues;
  // How many of those queues there are.
  int nactivequeues = 0;

  // What turns signals into events.
  loopscope::evsignal_info sig;

  // The events that the back end knows: descriptors and signals.
  // The loop never reads it. It is for freeing and for fork.
  loopscope::EventQueue eventqueue;

  // The last time seen, to notice a clock that is set back.
  timeval event_tv{};

  // The events that have a deadline, the earliest on top.
  loopscope::min_heap timeheap;

  // The time when the last wait ended. Empty while its seconds
  // are zero.
  timeval tv_cache{};

  // The records of event_base_once that have not fired. libevent
  // 1.4 has no such list, and leaks them.
  loopscope::OnceList once_events;
};
