// event_base_once is for a callback that is wanted one time, by a
// program that does not care to keep an event for it.
#pragma once

#include "modern/internal/event_fields.h"

namespace loopscope {

// libevent's struct event_once (event-internal.h).
struct once_event {
  event ev;  // its callback is event_once_cb, its argument this
  // Its place on the base's list, so that none is ever leaked.
  struct {
    once_event* tqe_next;
    once_event** tqe_prev;
  } next_once;
  event_callback_fn cb;  // the program's callback
  void* arg;             // and its argument
};

using once_event_list =
    TailQueue<once_event, &once_event::next_once>;

// Frees a record that is on the list, and neither pending nor
// active.
void event_once_free(event_base& base, once_event& once);

// The callback of every such event (event.c).
void event_once_cb(int fd, short what, void* arg);

}  // namespace loopscope
