// For a program that wants one callback, and does not want to keep
// a struct event for it. The library allocates one instead.
#pragma once

#include <event.h>

#include "support/tail_queue.h"

namespace loopscope {

// In libevent: struct event_once, in event.c.
struct OnceRecord {
  event ev;  // calls event_once_cb with this record
  void (*cb)(int, short, void*);  // the program's callback
  void* arg;                      // and the argument for that
  struct {
    OnceRecord* tqe_next;
    OnceRecord** tqe_prev;
  } next_once;  // its link on the base's once_events
};

using OnceList = TailQueue<OnceRecord, &OnceRecord::next_once>;

// Calls the program's function, and then frees the record `arg`.
void event_once_cb(int fd, short what, void* arg);

// Frees the records that never fired. They must have been deleted.
void event_once_free_all(event_base& base);

}  // namespace loopscope
