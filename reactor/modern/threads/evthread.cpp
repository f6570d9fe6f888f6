// The library has no locks of its own. The program installs
// functions that make and use them, so a program with one thread
// pays nothing for locking. In libevent: evthread.c.
#include <tuple>

#include "modern/internal/evthread.h"

namespace loopscope {

evthread_lock_callbacks evthread_lock_fns_;
evthread_condition_callbacks evthread_cond_fns_;
unsigned long (*evthread_id_fn_)() = nullptr;
bool evthread_lock_debugging_enabled_ = false;

namespace {

// Returns the four functions of a table, for each kind of table.
auto functions(const evthread_lock_callbacks& table) {
  return std::tuple(table.alloc, table.free, table.lock,
                    table.unlock);
}
auto functions(const evthread_condition_callbacks& table) {
  return std::tuple(table.alloc_condition, table.free_condition,
                    table.signal_condition, table.wait_condition);
}

// Returns true if none of the table's functions is null.
bool is_complete(const auto& table) {
  const auto [make, release, first_use, second_use] =
      functions(table);
  return make && release && first_use && second_use;
}

// Installs a table of functions, or removes it if `wanted` is null.
// Returns 0 or -1. A table cannot be replaced by another, because
// existing locks would be passed to functions that did not make
// them.
template <typename Table>
int install(Table& installed, const Table* wanted,
            const char* kind) {
  event_debug_assert_no_base_yet();
  const bool was_set = is_complete(installed);
  if (!wanted) {
    if (was_set) event_warnx("removing the %s callbacks", kind);
    installed = {};
    return 0;
  }
  if (was_set) {
    if (functions(installed) == functions(*wanted)) return 0;
    event_warnx("cannot change the %s callbacks once set", kind);
    return -1;
  }
  if (!is_complete(*wanted)) return -1;
  installed = *wanted;
  return 0;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Installs the functions for locks. Returns 0 or -1.
int evthread_set_lock_callbacks(
    const evthread_lock_callbacks* callbacks) {
  return install(evthread_lock_fns_, callbacks, "lock");
}

// Installs the functions for conditions. Returns 0 or -1.
int evthread_set_condition_callbacks(
    const evthread_condition_callbacks* callbacks) {
  return install(evthread_cond_fns_, callbacks, "condition");
}

// Installs the function that identifies the calling thread. With
// it, the library knows whether a caller is the loop's own thread.
void evthread_set_id_callback(unsigned long (*id_fn)()) {
  evthread_id_fn_ = id_fn;
}

// Turns on checks of every use of a base's lock, which abort if a
// thread takes it twice, or uses the base without it.
void evthread_enable_lock_debugging() {
  evthread_lock_debugging_enabled_ = true;
}

// The same, under a misspelt name that libevent once released.
void evthread_enable_lock_debuging() {
  evthread_enable_lock_debugging();
}
