// Settings that belong to the process and to no base. libevent has
// them in event.c and log.c.
#include <event2/event.h>

#include "modern/internal/debug_mode.h"
#include "support/log.h"
#include "support/memory.h"

using namespace loopscope;

// The library that is running, which may not be the one whose
// headers the program was compiled with.
const char* event_get_version() {
  return LIBEVENT_VERSION;
}

std::uint32_t event_get_version_number() {
  return LIBEVENT_VERSION_NUMBER;
}

// The callback must not call the library: it may hold a lock.
void event_set_log_callback(event_log_cb callback) {
  log_fn = callback;
}

// If the callback returns, the process ends all the same.
void event_set_fatal_callback(event_fatal_cb callback) {
  fatal_fn = callback;
}

// Memory from the old allocator would be freed with the new one, so
// this must come before the library allocates any.
void event_set_mem_functions(void* (*malloc_fn)(std::size_t),
                             void* (*realloc_fn)(void*,
                                                 std::size_t),
                             void (*free_fn)(void*)) {
  memory_functions = {malloc_fn, realloc_fn, free_fn};
}

// For leak checkers. Debug mode's table is all there is to free.
void libevent_global_shutdown() {
  event_disable_debug_mode();
}
