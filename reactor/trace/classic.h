// Tells the classic engine's own callbacks from the program's.
#pragma once

#include <event.h>

#include "trace/trace.h"

namespace loopscope {

// Both are in classic/once.cpp.
void event_once_cb(int fd, short what, void* arg);
void event_loopexit_cb(int fd, short what, void* arg);

// Returns whose code an event's callback is.
inline Author author_of(const event& ev) {
  const bool ours = (ev.ev_flags & EVLIST_INTERNAL) ||
                    ev.ev_callback == event_once_cb;
  return ours ? Author::library : Author::program;
}

// Returns whose code the function in a OnceRecord is.
inline Author author_of(const auto& once) {
  return once.cb == event_loopexit_cb ? Author::library
                                      : Author::program;
}

// Names a OnceRecord's event after the function in the record.
inline void trace_once_name(const auto& once) {
  trace_alias(&once.ev, once.cb);
  if (once.cb == event_loopexit_cb)
    trace_name(&once.ev, "loopexit");
}

}  // namespace loopscope
