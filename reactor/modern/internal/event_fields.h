// struct event nests its fields in unions to save memory. libevent
// hides that behind macros, so that its code can say ev->ev_flags.
// These functions do the same job (event-internal.h).
#pragma once

#include <event2/event.h>
#include <event2/event_struct.h>

#include <cstddef>
#include <cstdint>

#include "support/tail_queue.h"

namespace loopscope {

// evcb_closure: what the loop must do to run an entry of an active
// queue. It is decided once, when the event is set up.
enum EventClosure : std::uint8_t {
  EV_CLOSURE_EVENT,                // call back once
  EV_CLOSURE_EVENT_SIGNAL,         // call back ev_ncalls times
  EV_CLOSURE_EVENT_PERSIST,        // re-arm the timeout, then call
  EV_CLOSURE_CB_SELF,              // a callback with no event
  EV_CLOSURE_CB_FINALIZE,          // the finalizer of such a one
  EV_CLOSURE_EVENT_FINALIZE,       // an event's finalizer
  EV_CLOSURE_EVENT_FINALIZE_FREE,  // the same, then free the event
};

// The conditions that concern a descriptor.
inline constexpr short io_conditions =
    EV_READ | EV_WRITE | EV_CLOSED;

// The flags of a callback that is waiting for its turn.
inline constexpr short queued_flags =
    EVLIST_ACTIVE | EVLIST_ACTIVE_LATER;

auto& ev_flags(auto& ev) {
  return ev.ev_evcallback.evcb_flags;
}
auto& ev_pri(auto& ev) {
  return ev.ev_evcallback.evcb_pri;
}
auto& ev_closure(auto& ev) {
  return ev.ev_evcallback.evcb_closure;
}
auto& ev_callback(auto& ev) {
  return ev.ev_evcallback.evcb_cb_union.evcb_callback;
}
auto& ev_arg(auto& ev) {
  return ev.ev_evcallback.evcb_arg;
}

// Only for an event that is not a signal event.
auto& ev_io_timeout(auto& ev) {
  return ev.ev_.ev_io.ev_timeout;
}

// Only for a signal event.
auto& ev_ncalls(auto& ev) {
  return ev.ev_.ev_signal.ev_ncalls;
}
auto& ev_pncalls(auto& ev) {
  return ev.ev_.ev_signal.ev_pncalls;
}

// The event that a queued callback belongs to. It is the event's
// first member, so both have one address. Only an entry with
// EVLIST_INIT has an event around it (event.c).
inline event& event_callback_to_event(event_callback& evcb) {
  return reinterpret_cast<event&>(evcb);
}

// The links that the four kinds of list run through.
inline auto& ev_io_next(event& ev) {
  return ev.ev_.ev_io.ev_io_next;
}
inline auto& ev_signal_next(event& ev) {
  return ev.ev_.ev_signal.ev_signal_next;
}
inline auto& ev_next_with_common_timeout(event& ev) {
  return ev.ev_timeout_pos.ev_next_with_common_timeout;
}
using evcallback_list =
    TailQueue<event_callback, &event_callback::evcb_active_next>;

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

}  // namespace loopscope
