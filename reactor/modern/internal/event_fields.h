// struct event nests its fields in unions to save memory. Macros
// hide the nesting, so that the code can say ev.ev_flags just as it
// says ev.ev_events. In libevent: event-internal.h.
#pragma once

#include <event2/event.h>
#include <event2/event_struct.h>

#include <cstddef>
#include <cstdint>

#include "support/tail_queue.h"

// A program built against the real library has these numbers
// compiled into it.
static_assert(sizeof(event) == 128 && alignof(event) == 8);
static_assert(sizeof(event_callback) == 40);
static_assert(offsetof(event, ev_evcallback.evcb_flags) == 16);
static_assert(offsetof(event, ev_evcallback.evcb_pri) == 18);
static_assert(offsetof(event, ev_evcallback.evcb_closure) == 19);
static_assert(offsetof(event, ev_evcallback.evcb_cb_union) == 24);
static_assert(offsetof(event, ev_evcallback.evcb_arg) == 32);
static_assert(offsetof(event, ev_timeout_pos) == 40);
static_assert(offsetof(event, ev_fd) == 56);
static_assert(offsetof(event, ev_base) == 64);
static_assert(offsetof(event, ev_.ev_io.ev_io_next) == 72);
static_assert(offsetof(event, ev_.ev_io.ev_timeout) == 88);
static_assert(offsetof(event, ev_.ev_signal.ev_ncalls) == 88);
static_assert(offsetof(event, ev_.ev_signal.ev_pncalls) == 96);
static_assert(offsetof(event, ev_events) == 104);
static_assert(offsetof(event, ev_res) == 106);
static_assert(offsetof(event, ev_timeout) == 112);

#define ev_flags ev_evcallback.evcb_flags
#define ev_pri ev_evcallback.evcb_pri
#define ev_closure ev_evcallback.evcb_closure
#define ev_callback ev_evcallback.evcb_cb_union.evcb_callback
#define ev_arg ev_evcallback.evcb_arg
// Only for an event that is not a signal event.
#define ev_io_timeout ev_.ev_io.ev_timeout
// Only for a signal event.
#define ev_ncalls ev_.ev_signal.ev_ncalls
#define ev_pncalls ev_.ev_signal.ev_pncalls

namespace loopscope {

// The values of ev_closure: what the loop must do to run an entry
// of an active queue. event_assign chooses one.
enum EventClosure : std::uint8_t {
  EV_CLOSURE_EVENT,                // call back once
  EV_CLOSURE_EVENT_SIGNAL,         // call back ev_ncalls times
  EV_CLOSURE_EVENT_PERSIST,        // re-arm the timeout, then call
  EV_CLOSURE_CB_SELF,              // a callback with no event
  EV_CLOSURE_CB_FINALIZE,          // such a callback's finalizer
  EV_CLOSURE_EVENT_FINALIZE,       // an event's finalizer
  EV_CLOSURE_EVENT_FINALIZE_FREE,  // the same, then free the event
};

// The conditions that concern a descriptor.
inline constexpr short io_conditions =
    EV_READ | EV_WRITE | EV_CLOSED;

// The flags of a callback that is waiting to run.
inline constexpr short queued_flags =
    EVLIST_ACTIVE | EVLIST_ACTIVE_LATER;

// Returns the event that a queued callback is part of. The callback
// is the event's first member, so both have the same address. Only
// a callback with EVLIST_INIT is part of an event.
inline event& event_callback_to_event(event_callback& evcb) {
  return reinterpret_cast<event&>(evcb);
}

// Each of these returns the link that one kind of list uses.
inline auto& ev_io_next(event& ev) {
  return ev.ev_.ev_io.ev_io_next;
}
inline auto& ev_signal_next(event& ev) {
  return ev.ev_.ev_signal.ev_signal_next;
}
inline auto& ev_next_with_common_timeout(event& ev) {
  return ev.ev_timeout_pos.ev_next_with_common_timeout;
}

// An active queue, or the later queue.
using evcallback_list =
    TailQueue<event_callback, &event_callback::evcb_active_next>;

}  // namespace loopscope
