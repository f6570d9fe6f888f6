// Settings that belong to the whole process, not to one base.
// In libevent: event.c and log.c.
#include <event2/event.h>

#include "modern/internal/debug_mode.h"
#include "support/memory.h"

using namespace loopscope;

// Returns the version of the library that is running. The program
// may have been compiled with the headers of another version.
const char* event_get_version() {
  return LIBEVENT_VERSION;
}

// Returns that version as a number.
std::uint32_t event_get_version_number() {
  return LIBEVENT_VERSION_NUMBER;
}

// Sends log messages to `callback`. It must not call the library,
// which may be holding a lock.
void event_set_log_callback(event_log_cb callback) {
  log_fn = callback;
}

// Sets a function to call on a fatal error. The process ends even
// if that function returns.
void event_set_fatal_callback(event_fatal_cb callback) {
  fatal_fn = callback;
}

// Replaces the library's allocator. Call this before the library
// allocates anything, or the new allocator will be asked to free
// memory from the old one.
void event_set_mem_functions(void* (*malloc_fn)(std::size_t),
                             void* (*realloc_fn)(void*,
                                                 std::size_t),
                             void (*free_fn)(void*)) {
  memory_functions = {malloc_fn, realloc_fn, free_fn};
}

// Frees the library's global memory, so that a leak checker reports
// none. Here that is only debug mode's table.
void libevent_global_shutdown() {
  event_disable_debug_mode();
}
