// Assertions, and the calls to debug mode that the other files
// make. event/debug_mode.cpp explains that mode. While it is off,
// each call costs one test. In libevent: event.c, util-internal.h.
#pragma once

#include <event2/event_struct.h>

#include <cstdint>

#include "support/log.h"

// Logs and aborts if the condition is false. libevent keeps its
// assertions in release builds: to stop at once is better than to
// corrupt a list and crash later.
#define EVUTIL_ASSERT(condition)                                \
  do {                                                          \
    if (!(condition)) [[unlikely]] {                            \
      loopscope::event_errx(loopscope::abort_status,            \
                            "%s:%d: Assertion %s failed in %s", \
                            __FILE__, __LINE__, #condition,     \
                            __func__);                          \
    }                                                           \
  } while (false)

namespace loopscope {

extern bool event_debug_mode_on_;

// Not 0 if debug logging is on, which is a separate switch.
extern std::uint32_t event_debug_logging_mask_;

// What debug mode's table says about an address.
enum class DebugRecord : std::uint8_t { unknown, set_up, added };

void event_debug_record(const event& ev, DebugRecord record);
void event_debug_check_is_setup(const event& ev);
void event_debug_assert_not_added_(const event& ev);
void event_debug_assert_socket_nonblocking_(int fd);
void event_debug_note_first_event();
void event_debug_note_first_base();
void event_debug_assert_no_base_yet();
void event_disable_debug_mode();

// In debug mode, these four record what has happened to an event.
inline void event_debug_note_setup_(const event& ev) {
  if (event_debug_mode_on_)
    event_debug_record(ev, DebugRecord::set_up);
}
inline void event_debug_note_add_(const event& ev) {
  if (event_debug_mode_on_)
    event_debug_record(ev, DebugRecord::added);
}
inline void event_debug_note_del_(const event& ev) {
  event_debug_note_setup_(ev);
}
inline void event_debug_note_teardown_(const event& ev) {
  if (event_debug_mode_on_)
    event_debug_record(ev, DebugRecord::unknown);
}

// In debug mode, aborts if the event has not been set up.
inline void event_debug_assert_is_setup_(const event& ev) {
  if (event_debug_mode_on_) event_debug_check_is_setup(ev);
}

}  // namespace loopscope
