// Each place an event can be in has a bit in its flags. These
// functions are the only ones that move an event in or out, so the
// bit, the place and the counts always agree. 1.4 has one pair with
// a switch inside; 2.1 has a pair for each place (event.c).
#pragma once

#include "modern/internal/assertion.h"
#include "modern/internal/event_base.h"

namespace loopscope {

// Records one more membership. The library's own events are not
// counted, or a loop with nothing else to do would never end.
inline void join(event_base& base, event_callback& evcb, int bit) {
  evcb.evcb_flags |= bit;
  trace(Step::flag_set, about(base, evcb), evcb.evcb_flags, bit);
  if (evcb.evcb_flags & EVLIST_INTERNAL) return;
  const int count = ++base.event_count;
  base.event_count_max = std::max(base.event_count_max, count);
  trace(Step::event_count_raised, about(base, evcb), count);
}

// Records one membership less.
inline void leave(event_base& base, event_callback& evcb, int bit) {
  evcb.evcb_flags &= ~bit;
  trace(Step::flag_cleared, about(base, evcb), evcb.evcb_flags,
        bit);
  if (evcb.evcb_flags & EVLIST_INTERNAL) return;
  const int count = --base.event_count;
  trace(Step::event_count_lowered, about(base, evcb), count);
}

// Counts an entry of the active or later queues. While there is
// one, the loop does not sleep.
inline void count_active(event_base& base, event_callback& evcb) {
  const int count = ++base.event_count_active;
  base.event_count_active_max =
      std::max(base.event_count_active_max, count);
  trace(Step::active_count_raised, about(base, evcb), count);
}

// Stops counting it.
inline void uncount_active(event_base& base, event_callback& evcb) {
  const int count = --base.event_count_active;
  trace(Step::active_count_lowered, about(base, evcb), count);
}

// INSERTED has no list of its own any more: the evmap is the list.
inline void event_queue_insert_inserted(event& ev) {
  const TraceFrame frame;
  join(*ev.ev_base, ev.ev_evcallback, EVLIST_INSERTED);
}

inline void event_queue_remove_inserted(event& ev) {
  const TraceFrame frame;
  leave(*ev.ev_base, ev.ev_evcallback, EVLIST_INSERTED);
}

// Joins the tail, so equal priorities are served in order.
inline void append_to_active_queue(event_base& base,
                                   event_callback& evcb) {
  // Fails if the number of priorities was lowered since.
  EVUTIL_ASSERT(base.activequeues.holds(evcb.evcb_pri));
  base.activequeues[evcb.evcb_pri].insert_tail(evcb);
  trace(Step::activated, about(base, evcb), {}, evcb.evcb_pri);
}

inline void event_queue_insert_active(event_base& base,
                                      event_callback& evcb) {
  const TraceFrame frame;
  join(base, evcb, EVLIST_ACTIVE);
  count_active(base, evcb);
  append_to_active_queue(base, evcb);
}

inline void event_queue_remove_active(event_base& base,
                                      event_callback& evcb) {
  const TraceFrame frame;
  leave(base, evcb, EVLIST_ACTIVE);
  uncount_active(base, evcb);
  base.activequeues[evcb.evcb_pri].remove(evcb);
  trace(Step::deactivated, about(base, evcb), {}, evcb.evcb_pri);
}

// The later queue is one list for all priorities.
inline void event_queue_insert_active_later(event_base& base,
                                            event_callback& evcb) {
  const TraceFrame frame;
  join(base, evcb, EVLIST_ACTIVE_LATER);
  count_active(base, evcb);
  base.active_later_queue.insert_tail(evcb);
  trace(Step::later_joined, about(base, evcb));
}

inline void event_queue_remove_active_later(event_base& base,
                                            event_callback& evcb) {
  const TraceFrame frame;
  leave(base, evcb, EVLIST_ACTIVE_LATER);
  uncount_active(base, evcb);
  base.active_later_queue.remove(evcb);
  trace(Step::later_left, about(base, evcb));
}

// Cancels a callback that is waiting its turn, in either queue.
inline void event_queue_remove_queued(event_base& base,
                                      event_callback& evcb) {
  const TraceFrame frame;
  if (evcb.evcb_flags & EVLIST_ACTIVE) {
    event_queue_remove_active(base, evcb);
  } else if (evcb.evcb_flags & EVLIST_ACTIVE_LATER) {
    event_queue_remove_active_later(base, evcb);
  }
}

// Gives the later queue's entries their turn (later.cpp).
void event_queue_make_later_events_active(event_base& base);

}  // namespace loopscope
