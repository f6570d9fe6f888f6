// A server may give ten thousand connections the same timeout, and
// reset each whenever data arrives. A heap is wasted on those:
// timers of one duration expire in the order they were added, so a
// plain list keeps them sorted for free. Only the list's head
// matters to the loop, and one internal timer stands for it in the
// heap.
//
// event_add takes just a timeval, so the choice of list travels in
// that. Microseconds need 20 bits of tv_usec, and the rest is a
// tag:
//
//    31    28 27           20 19                  0
//   | 0 1 0 1 | list's index |    microseconds    |
//
// libevent has all of this in event.c.
#pragma once

#include "modern/internal/event_fields.h"
#include "support/time.h"

namespace loopscope {

inline constexpr long MICROSECONDS_MASK = 0x000fffff;
inline constexpr long COMMON_TIMEOUT_IDX_MASK = 0x0ff00000;
inline constexpr int COMMON_TIMEOUT_IDX_SHIFT = 20;
inline constexpr long COMMON_TIMEOUT_MASK = 0xf0000000;
inline constexpr long COMMON_TIMEOUT_MAGIC = 0x50000000;
inline constexpr int MAX_COMMON_TIMEOUTS = 256;

struct common_timeout_list {
  // The events, earliest deadline first.
  TailQueue<event, ev_next_with_common_timeout> events;
  timeval duration{};     // tagged; programs are given its address
  event timeout_event{};  // in the heap, for the head's deadline
  event_base* base = nullptr;  // whose list this is
};

// Which list a tagged time belongs to.
constexpr int common_timeout_idx(timeval time) {
  return static_cast<int>(
      (time.tv_usec & COMMON_TIMEOUT_IDX_MASK) >>
      COMMON_TIMEOUT_IDX_SHIFT);
}

// The time alone, fit for arithmetic.
constexpr timeval untagged(timeval time) {
  return {time.tv_sec, time.tv_usec & MICROSECONDS_MASK};
}

// A plain time, with the tag that `model` has.
constexpr timeval tagged_like(timeval model, timeval time) {
  const long tag = model.tv_usec & ~MICROSECONDS_MASK;
  return {time.tv_sec, time.tv_usec | tag};
}

// Whether the time is tagged for one of this base's lists. (It is
// a template only because event_base is not complete yet.)
bool is_common_timeout(const auto& base, timeval time) {
  return (time.tv_usec & COMMON_TIMEOUT_MASK) ==
             COMMON_TIMEOUT_MAGIC &&
         common_timeout_idx(time) < base.n_common_timeouts;
}

// The list that a tagged time names.
common_timeout_list& get_common_timeout_list(event_base& base,
                                             timeval time);

// Puts the event on the list, behind all that are due no later.
void insert_common_timeout_inorder(common_timeout_list& list,
                                   event& ev);

// Takes it off the list.
void remove_common_timeout(common_timeout_list& list, event& ev);

// Sets the list's internal timer to the deadline of its head.
void common_timeout_schedule(common_timeout_list& list);

}  // namespace loopscope
