// How a timeval names a common-timeout list. event_add takes only a
// timeval, so the choice of list is stored inside it. Microseconds
// need 20 bits of tv_usec, and the bits above them are a tag:
//
//    31    28 27           20 19                  0
//   | 0 1 0 1 | list's index |    microseconds    |
//
// time/common_timeout.cpp explains the lists. In libevent: event.c.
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

// The pending timers that have one duration.
struct common_timeout_list {
  // The events, earliest deadline first.
  TailQueue<event, ev_next_with_common_timeout> events;
  timeval duration{};     // tagged; programs are given its address
  event timeout_event{};  // in the heap, with the first deadline
  event_base* base = nullptr;  // the base that owns this list
};

// Returns the index of the list that a tagged time names.
constexpr int common_timeout_idx(timeval time) {
  return static_cast<int>(
      (time.tv_usec & COMMON_TIMEOUT_IDX_MASK) >>
      COMMON_TIMEOUT_IDX_SHIFT);
}

// Returns the time without its tag, for use in arithmetic.
constexpr timeval untagged(timeval time) {
  return {time.tv_sec, time.tv_usec & MICROSECONDS_MASK};
}

// Returns `time` with the tag that `model` has.
constexpr timeval tagged_like(timeval model, timeval time) {
  const long tag = model.tv_usec & ~MICROSECONDS_MASK;
  return {time.tv_sec, time.tv_usec | tag};
}

// Returns true if the time is tagged for one of this base's lists.
// (It is a template only because event_base is not defined yet.)
bool is_common_timeout(const auto& base, timeval time) {
  return (time.tv_usec & COMMON_TIMEOUT_MASK) ==
             COMMON_TIMEOUT_MAGIC &&
         common_timeout_idx(time) < base.n_common_timeouts;
}

common_timeout_list& get_common_timeout_list(event_base& base,
                                             timeval time);
void insert_common_timeout_inorder(common_timeout_list& list,
                                   event& ev);
void remove_common_timeout(common_timeout_list& list, event& ev);
void common_timeout_schedule(common_timeout_list& list);

}  // namespace loopscope
