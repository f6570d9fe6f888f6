// Installing the functions for locks, conditions and thread ids.
// libevent does this in evthread.c.
#include "modern/internal/evthread.h"

#include <tuple>

#include "modern/internal/debug_mode.h"
#include "support/log.h"

namespace loopscope {

evthread_lock_callbacks evthread_lock_fns_;
evthread_condition_callbacks evthread_cond_fns_;
unsigned long (*evthread_id_fn_)() = nullptr;
bool evthread_lock_debugging_enabled_ = false;

namespace {

// The functions of each kind of table.
auto functions(const evthread_lock_callbacks& table) {
  return std::tuple(table.alloc, table.free, table.lock,
                    table.unlock);
}
auto functions(const evthread_condition_callbacks& table) {
  return std::tuple(table.alloc_condition, table.free_condition,
                    table.signal_condition, table.wait_condition);
}

// Whether none of them is missing.
bool is_complete(const auto& table) {
  const auto [make, release, first_use, second_use] =
      functions(table);
  return make && release && first_use && second_use;
}

// A table can be installed only once, since locks that already
// exist would be handed to functions that did not make them.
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

int evthread_set_lock_callbacks(
    const evthread_lock_callbacks* callbacks) {
  return install(evthread_lock_fns_, callbacks, "lock");
}

int evthread_set_condition_callbacks(
    const evthread_condition_callbacks* callbacks) {
  return install(evthread_cond_fns_, callbacks, "condition");
}

// Ids tell the loop's thread from those that must wake it.
void evthread_set_id_callback(unsigned long (*id_fn)()) {
  evthread_id_fn_ = id_fn;
}

// The checks themselves are in base_lock.cpp.
void evthread_enable_lock_debugging() {
  evthread_lock_debugging_enabled_ = true;
}

// This misspelling was released, so it has to stay.
void evthread_enable_lock_debuging() {
  evthread_enable_lock_debugging();
}
