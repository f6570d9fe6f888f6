// The operations on events and queued callbacks that the engine's
// files share (event-internal.h, defer-internal.h). A name ending
// in _nolock_ means that the caller holds the base's lock.
#pragma once

#include "modern/internal/event_base.h"

namespace loopscope {

// Whether a deletion waits for a callback that another thread is
// running.
enum DeleteMode : int {
  EVENT_DEL_NOBLOCK,             // never
  EVENT_DEL_BLOCK,               // always
  EVENT_DEL_AUTOBLOCK,           // unless the event has EV_FINALIZE
  EVENT_DEL_EVEN_IF_FINALIZING,  // the same; cancels a finalizer
                                 // too
};

// The function of a callback that has no event around it.
using deferred_cb_fn = void (*)(event_callback* self, void* arg);

// Complains that `function` was given an event with no base.
[[gnu::cold]] void warn_no_base(const event& ev,
                                const char* function);

// Sets up one of the library's own events: a timer if `fd` is -1,
// else a persistent reader. Such events are the most urgent, and
// do not keep the loop alive.
void event_assign_internal(event& ev, const char* name,
                           event_base& base, int fd,
                           event_callback_fn callback, void* arg);

// Ends the calls that the loop is making to a signal event, if any
// are left. Tells whether there were.
bool stop_countdown(event& ev);

// Runs the finalizer of an entry that has left its queue. The
// caller does not hold the lock.
void run_finalizer(event_base& base, event_callback& evcb);

// No public header declares the functions below, but libevent's
// shared library exports them, and so does ours.
#pragma GCC visibility push(default)
extern "C" {

// add.cpp, del.cpp and active.cpp.
int event_add_nolock_(event& ev, const timeval* tv,
                      int tv_is_absolute);
int event_del_nolock_(event& ev, DeleteMode mode);
int event_remove_timer_nolock_(event& ev);
void event_active_nolock_(event& ev, int res, short ncalls);
int event_callback_activate_nolock_(event_base& base,
                                    event_callback& evcb);

// later.cpp.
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

// finalize.cpp.
void event_callback_finalize_(event_base& base, unsigned flags,
                              event_callback& evcb,
                              deferred_cb_fn finalizer);

// counts.cpp.
void event_base_add_virtual_(event_base& base);
void event_base_del_virtual_(event_base& base);

}  // extern "C"
#pragma GCC visibility pop

}  // namespace loopscope
