// A bufferevent is two ordinary events and two buffers. The events'
// callbacks belong to the library: each moves bytes between the
// socket and a buffer, and only then decides whether to call the
// program. There are two kinds, a socket's and one end of a pair,
// and this is what they share. In libevent: bufferevent-internal.h.
#pragma once

#include <event2/bufferevent_compat.h>
#include <event2/bufferevent_struct.h>

#include <atomic>

#include "modern/buffers/evbuffer.h"

// A program built against the real library has these numbers
// compiled into it.
static_assert(sizeof(bufferevent) == 392);
static_assert(offsetof(bufferevent, input) == 272);
static_assert(offsetof(bufferevent, enabled) == 384);

namespace loopscope {

inline constexpr ev_ssize_t MAX_SINGLE_DEFAULT = 16384;

// A lock that the two ends of a pair can share. The end that is
// freed last frees it.
struct SharedLock {
  void* lock = nullptr;
  std::atomic<int> users = 1;
};

struct bufferevent_private : bufferevent {
  int options = 0;  // BEV_OPT_ bits
  // The program has one reference. A function that calls back holds
  // another, because the callback may free the bufferevent.
  int refcnt = 1;
  // Both are null without BEV_OPT_THREADSAFE. The buffers use it
  // too.
  void* lock = nullptr;
  SharedLock* shared_lock = nullptr;

  // The input is at its high watermark. `enabled` does not change.
  bool read_suspended = false;
  // The most that one system call is asked to move.
  ev_ssize_t max_single_read = MAX_SINGLE_DEFAULT;
  ev_ssize_t max_single_write = MAX_SINGLE_DEFAULT;

  // The queue entry that runs deferred callbacks, the priority that
  // it will next be queued at, and the callbacks that it must run.
  event_callback deferred{};
  int deferred_priority = 0;
  bool readcb_pending = false;
  bool writecb_pending = false;
  short eventcb_pending = 0;  // BEV_EVENT_ bits
  int errno_pending = 0;      // errno, for that callback

  // Only for a socket.
  bool connecting = false;
  bool connection_refused = false;  // a read has found that out

  // Only for a pair: the other end, until one of them is freed.
  bufferevent_private* partner = nullptr;
};

}  // namespace loopscope

// What differs between the kinds. Each function that returns an int
// returns 0 or -1.
struct bufferevent_ops {
  using Private = loopscope::bufferevent_private;

  // Start and stop the work of some directions.
  int (*enable)(Private& bev, short directions);
  int (*disable)(Private& bev, short directions);
  // The last reference is gone; and later, the memory is about to
  // be freed. Either may be null.
  void (*unlink)(Private& bev);
  void (*destruct)(Private& bev);
  // The timeouts have changed.
  int (*adj_timeouts)(Private& bev);
  // Null if flushing does nothing.
  int (*flush)(Private& bev, short directions,
               bufferevent_flush_mode mode);
};

namespace loopscope {

// Returns the whole of a bufferevent. In libevent: BEV_UPCAST.
inline bufferevent_private& upcast(bufferevent* bev) {
  return *static_cast<bufferevent_private*>(bev);
}

// The same, for the argument that the library gives its callbacks.
inline bufferevent_private& bufferevent_in(void* arg) {
  return *static_cast<bufferevent_private*>(arg);
}

// Holds the lock and a reference until the end of the scope. In
// libevent: bufferevent_incref_and_lock_, and its opposite.
class BuffereventHold {
 public:
  explicit BuffereventHold(bufferevent_private& bev) : bev_(bev) {
    bufferevent_lock(&bev_);
  }
  BuffereventHold(const BuffereventHold&) = delete;
  BuffereventHold& operator=(const BuffereventHold&) = delete;
  ~BuffereventHold() { bufferevent_unlock(&bev_); }

 private:
  bufferevent_private& bev_;
};

// Each function below is described where it is defined. The caller
// holds the lock.

// ---- lifetime.cpp ----

bufferevent_private* bufferevent_alloc(event_base* base,
                                       const bufferevent_ops& ops,
                                       int options);
bool bufferevent_init_common_(bufferevent_private& bev,
                              evbuffer_cb_func outbuf_cb,
                              SharedLock* shared);
void bufferevent_destroy(bufferevent_private& bev);

// ---- settings.cpp ----

int bufferevent_add_event_(event& ev, const timeval& timeout);
void bufferevent_suspend_read_(bufferevent_private& bev);

// ---- report.cpp ----

void bufferevent_trigger_nolock_(bufferevent_private& bev,
                                 short directions, int options);
void bufferevent_run_eventcb_(bufferevent_private& bev, short what,
                              int options);
void fail_direction(bufferevent_private& bev, short what);
void bufferevent_run_deferred_callbacks(event_callback* evcb,
                                        void* arg);

// ---- socket.cpp and connect.cpp ----

extern const bufferevent_ops bufferevent_ops_socket;
bool finish_connecting(bufferevent_private& bev, int fd);

}  // namespace loopscope
