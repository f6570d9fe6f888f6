// The functions that the engine's files call in each other. Each is
// described where it is defined. A name that ends in _nolock_ means
// that the caller holds the base's lock.
// In libevent: event-internal.h and defer-internal.h.
#pragma once

#include <span>

#include "modern/internal/debug_mode.h"
#include "modern/internal/event_base.h"
#include "modern/internal/evthread.h"

namespace loopscope {

// Whether a deletion waits for a callback that another thread is
// running.
enum DeleteMode : int {
  EVENT_DEL_NOBLOCK,             // never
  EVENT_DEL_BLOCK,               // always
  EVENT_DEL_AUTOBLOCK,           // unless the event has EV_FINALIZE
  EVENT_DEL_EVEN_IF_FINALIZING,  // the same; cancels a finalizer
};

// The function of a callback that is not part of an event.
using deferred_cb_fn = void (*)(event_callback* self, void* arg);

// Returns true if the event has a base. Otherwise it warns, with
// the name of the public function that was called.
inline bool has_base(const event& ev, const char* function) {
  if (!ev.ev_base) [[unlikely]] {
    trace(Step::no_base, ev);
    event_warnx("%s: the event has no base", function);
    return false;
  }
  return true;
}

// ---- process_active.cpp and closures.cpp ----

int event_process_active(event_base& base);
void run_closure(event_base& base, event_callback& evcb);
bool has_countdown(const event& ev);
void stop_countdown(event& ev);
void stop_detached_countdown(event& ev);
void clear_pncalls(event& ev);

// ---- timeouts.cpp and time/clock.cpp ----

Wait timeout_next(event_base& base);
void timeout_process(event_base& base);
void event_expire(event& ev);
void event_queue_insert_timeout(event& ev);
void event_queue_remove_timeout(event& ev);
void event_queue_reinsert_timeout(event& ev, timeval old_deadline);
void evutil_configure_monotonic_time_(evutil_monotonic_timer& timer,
                                      bool precise);
timeval gettime(event_base& base);
void update_time_cache(event_base& base);
void clear_time_cache(event_base& base);

// ---- event/ ----

void event_assign_internal(event& ev, event_base& base, int fd,
                           event_callback_fn callback, void* arg);
void event_once_free(event_base& base, once_event& once);
void event_queue_make_later_events_active(event_base& base);
void run_finalizer(event_base& base, event_callback& evcb);
void event_callback_finalize_many_(
    event_base& base, std::span<event_callback* const> all,
    deferred_cb_fn finalizer, void* arg);

// No public header declares the functions below, but libevent's
// shared library exports them, and so does ours.
#pragma GCC visibility push(default)
extern "C" {

// ---- add.cpp, del.cpp and active.cpp ----

int event_add_nolock_(event& ev, const timeval* tv,
                      int tv_is_absolute);
int event_del_nolock_(event& ev, DeleteMode mode);
int event_remove_timer_nolock_(event& ev);
void event_active_nolock_(event& ev, int res, short ncalls);
int event_callback_activate_nolock_(event_base& base,
                                    event_callback& evcb);

// ---- event/later.cpp and event/finalize.cpp ----

void event_active_later_(event& ev, int res);
void event_active_later_nolock_(event& ev, int res);
int event_callback_activate_later_nolock_(event_base& base,
                                          event_callback& evcb);
void event_deferred_cb_init_(event_callback& evcb,
                             std::uint8_t priority,
                             deferred_cb_fn function, void* arg);
int event_deferred_cb_schedule_(event_base* base,
                                event_callback& evcb);
void event_deferred_cb_cancel_(event_base* base,
                               event_callback& evcb);
int event_callback_cancel_nolock_(event_base& base,
                                  event_callback& evcb,
                                  int even_if_finalizing);
void event_callback_finalize_(event_base& base, unsigned flags,
                              event_callback& evcb,
                              deferred_cb_fn finalizer);

// ---- base/counts.cpp ----

void event_base_add_virtual_(event_base& base);
void event_base_del_virtual_(event_base& base);

}  // extern "C"
#pragma GCC visibility pop

}  // namespace loopscope
