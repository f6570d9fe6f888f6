// Tells the classic engine's own callbacks from the program's.
#pragma once

#include <event.h>

#include "trace/trace.h"

namespace loopscope {

// Both are in classic/once.cpp.
void event_once_cb(int fd, short what, void* arg);
void event_loopexit_cb(int fd, short what, void* arg);

// These are in classic/buffers/bufferevent_io.cpp.
void bufferevent_readcb(int fd, short what, void* arg);
void bufferevent_writecb(int fd, short what, void* arg);
void bufferevent_read_pressure_cb(evbuffer* input, size_t old,
                                  size_t now, void* arg);

// Returns whose code an evbuffer's callback is.
inline Author author_of(const evbuffer& buf) {
  return buf.cb == bufferevent_read_pressure_cb ? Author::helper
                                                : Author::program;
}

// Returns whose code an event's callback is.
inline Author author_of(const event& ev) {
  const bool ours = (ev.ev_flags & EVLIST_INTERNAL) ||
                    ev.ev_callback == event_once_cb ||
                    ev.ev_callback == bufferevent_readcb ||
                    ev.ev_callback == bufferevent_writecb;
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
