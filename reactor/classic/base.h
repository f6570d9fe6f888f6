// The reactor itself: all the state of one event loop.
// In libevent: event-internal.h.
#pragma once

#include <event.h>

#include "classic/eventop.h"
#include "classic/evsignal.h"
#include "classic/once.h"
#include "support/min_heap.h"

namespace loopscope {

// An event can be on both lists, since each uses a different link.
using EventQueue = TailQueue<event, &event::ev_next>;
using ActiveQueue = TailQueue<event, &event::ev_active_next>;

// The base that functions without a base argument use. event_init
// sets it.
extern event_base* current_base;

}  // namespace loopscope

struct event_base {
  // The back end: how this base asks the kernel what is ready.
  const loopscope::eventop* evsel = nullptr;
  // That back end's own state. Only it knows the full type.
  loopscope::BackendState* evbase = nullptr;

  // How many entries the program's events have in the heap, on
  // eventqueue and on the active queues. One event can have all
  // three. At zero nothing can happen, so the loop returns.
  int event_count = 0;
  // How many events are active, including the library's own.
  int event_count_active = 0;

  // Stop before the next iteration. loopexit's timer sets it.
  bool event_gotterm = false;
  // Stop after the running callback. loopbreak sets it.
  bool event_break = false;

  // The events whose callbacks are waiting to run. There is one
  // queue for each priority.
  loopscope::Array<loopscope::ActiveQueue> activequeues;
  // How many of those queues there are.
  int nactivequeues = 0;

  // The state that turns signals into events.
  loopscope::evsignal_info sig;

  // The events that are registered with the back end. Only
  // event_base_free and event_reinit read this list.
  loopscope::EventQueue eventqueue;

  // The latest time read, to detect a clock that is set back.
  timeval event_tv{};

  // The events that have a deadline, the earliest on top.
  loopscope::min_heap timeheap;

  // The time when the last wait ended. It is not valid while tv_sec
  // is zero.
  timeval tv_cache{};

  // The records of event_base_once that have not fired. libevent
  // 1.4 has no such list, and leaks them.
  loopscope::OnceList once_events;
};
