// Each place that an event can be in has a bit in its flags. Only
// the event_queue_ functions move an event in or out, so the bit,
// the place and the counts always agree. 1.4 has one pair of them,
// with a switch inside; 2.1 has a pair for each place. The pair for
// deadlines is in timeouts.cpp. In libevent: event.c.
#pragma once

#include "modern/internal/events.h"

namespace loopscope {

// Sets one EVLIST_ bit, and adds 1 to event_count (libevent's
// INCR_EVENT_COUNT). The library's own events are not counted, so
// that they do not keep the loop running.
inline void set_list_flag(event_base& base, event_callback& evcb,
                          int bit) {
  evcb.evcb_flags |= bit;
  trace(Step::flag_set, {&evcb, &base}, evcb.evcb_flags, bit);
  if (evcb.evcb_flags & EVLIST_INTERNAL) return;
  const int count = ++base.event_count;
  trace(Step::event_count_raised, {&evcb, &base}, count);
  base.event_count_max = std::max(base.event_count_max, count);
}

// Clears one EVLIST_ bit, and subtracts 1 from event_count
// (libevent's DECR_EVENT_COUNT).
inline void clear_list_flag(event_base& base, event_callback& evcb,
                            int bit) {
  evcb.evcb_flags &= ~bit;
  trace(Step::flag_cleared, {&evcb, &base}, evcb.evcb_flags, bit);
  if (evcb.evcb_flags & EVLIST_INTERNAL) return;
  --base.event_count;
  trace(Step::event_count_lowered, {&evcb, &base},
        base.event_count);
}

// Marks the event as registered. Unlike 1.4, 2.1 has no list for
// this flag: the evmap holds the registered events.
inline void event_queue_insert_inserted(event& ev) {
  const TraceFrame frame;
  set_list_flag(*ev.ev_base, ev.ev_evcallback, EVLIST_INSERTED);
}

// Marks the event as not registered.
inline void event_queue_remove_inserted(event& ev) {
  const TraceFrame frame;
  clear_list_flag(*ev.ev_base, ev.ev_evcallback, EVLIST_INSERTED);
}

// Sets EVLIST_ACTIVE or EVLIST_ACTIVE_LATER, and adds 1 to
// event_count_active. While that is above 0 the loop does not
// sleep.
inline void set_queued_flag(event_base& base, event_callback& evcb,
                            int bit) {
  const TraceFrame frame;
  set_list_flag(base, evcb, bit);
  const int count = ++base.event_count_active;
  trace(Step::active_count_raised, {&evcb, &base}, count);
  base.event_count_active_max =
      std::max(base.event_count_active_max, count);
}

// Clears that bit, and subtracts 1 from event_count_active.
inline void clear_queued_flag(event_base& base,
                              event_callback& evcb, int bit) {
  const TraceFrame frame;
  clear_list_flag(base, evcb, bit);
  --base.event_count_active;
  trace(Step::active_count_lowered, {&evcb, &base},
        base.event_count_active);
}

// Links the callback at the tail of the queue for its priority, so
// that callbacks of equal priority run in order.
inline void append_to_active_queue(event_base& base,
                                   event_callback& evcb) {
  // This fails if the number of priorities has been lowered.
  EVUTIL_ASSERT(base.activequeues.holds(evcb.evcb_pri));
  base.activequeues[evcb.evcb_pri].insert_tail(evcb);
  trace(Step::activated, {&evcb, &base}, {}, evcb.evcb_pri);
}

// Puts the callback on its active queue.
inline void event_queue_insert_active(event_base& base,
                                      event_callback& evcb) {
  const TraceFrame frame;
  set_queued_flag(base, evcb, EVLIST_ACTIVE);
  append_to_active_queue(base, evcb);
}

// Takes the callback off its active queue.
inline void event_queue_remove_active(event_base& base,
                                      event_callback& evcb) {
  const TraceFrame frame;
  clear_queued_flag(base, evcb, EVLIST_ACTIVE);
  base.activequeues[evcb.evcb_pri].remove(evcb);
  trace(Step::deactivated, {&evcb, &base}, {}, evcb.evcb_pri);
}

// Puts the callback on the later queue, which is one list for all
// priorities.
inline void event_queue_insert_active_later(event_base& base,
                                            event_callback& evcb) {
  const TraceFrame frame;
  set_queued_flag(base, evcb, EVLIST_ACTIVE_LATER);
  base.active_later_queue.insert_tail(evcb);
  trace(Step::later_joined, {&evcb, &base});
}

// Takes the callback off the later queue.
inline void event_queue_remove_active_later(event_base& base,
                                            event_callback& evcb) {
  const TraceFrame frame;
  clear_queued_flag(base, evcb, EVLIST_ACTIVE_LATER);
  base.active_later_queue.remove(evcb);
  trace(Step::later_left, {&evcb, &base});
}

// Takes the callback off whichever of those queues it is on, if
// any.
inline void event_queue_remove_queued(event_base& base,
                                      event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_flags & EVLIST_ACTIVE) {
    event_queue_remove_active(base, evcb);
  } else if (evcb.evcb_flags & EVLIST_ACTIVE_LATER) {
    event_queue_remove_active_later(base, evcb);
  }
}

}  // namespace loopscope
