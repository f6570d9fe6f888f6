// An event's memory is the program's, so the library cannot tell a
// real event from garbage, or see one being overwritten while it is
// on a list. Debug mode can: it keeps its own table of every event
// that is set up, and whether it is added. libevent has this in
// event.c. With the mode off, each function here costs one test.
#pragma once

#include <event2/event_struct.h>

#include <cstdint>

namespace loopscope {

extern bool event_debug_mode_on_;

// Debug logging is a separate switch: a line for each operation.
extern std::uint32_t event_debug_logging_mask_;

// What the table says of an address.
enum class DebugRecord : std::uint8_t { unknown, set_up, added };

// Writes the table's entry.
void event_debug_record(const event& ev, DebugRecord record);

// Aborts if the address is unknown.
void event_debug_check_is_setup(const event& ev);

// Aborts if the event is added.
void event_debug_check_not_added(const event& ev);

// Aborts if the descriptor is open and in blocking mode.
void event_debug_check_nonblocking(int fd);

// Records what has just become of an event.
inline void event_debug_note_(const event& ev, DebugRecord record) {
  if (event_debug_mode_on_) event_debug_record(ev, record);
}

// Guards each use of an event. Tells whether it checked.
inline bool event_debug_assert_is_setup_(const event& ev) {
  if (event_debug_mode_on_) event_debug_check_is_setup(ev);
  return event_debug_mode_on_;
}

// From now on the table would be incomplete if it were started.
void event_debug_note_first_event();
void event_debug_note_first_base();

// In debug mode it is fatal to turn on threads once a base exists,
// since that base would silently stay without a lock.
void event_debug_assert_no_base_yet();

// Ends debug mode and forgets the table.
void event_disable_debug_mode();

}  // namespace loopscope
