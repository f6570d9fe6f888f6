#include "modern/internal/base_lock.h"

#include "modern/internal/assertion.h"

namespace loopscope {
namespace {

// Lock debugging: notes that the caller has the lock.
void mark_locked(event_base& base) {
  if (evthread_lock_debugging_enabled_)
    base.lock_holder = evthread_get_id();
}

// Lock debugging: only the holder may let go.
void mark_unlocked(event_base& base) {
  if (event_base_assert_locked(base)) base.lock_holder = 0;
}

}  // namespace

bool evthread_alloc_base_lock(event_base& base) {
  base.th_base_lock = evthread_lock_fns_.alloc(0);
  if (!base.th_base_lock) return false;
  trace(Step::lock_created, base);
  if (!evthread_cond_fns_.alloc_condition) return true;
  base.current_event_cond = evthread_cond_fns_.alloc_condition(0);
  return base.current_event_cond != nullptr;
}

void evthread_free_base_lock(event_base& base) {
  EVUTIL_ASSERT(base.lock_holder == 0);
  if (void* lock = std::exchange(base.th_base_lock, nullptr))
    evthread_lock_fns_.free(lock, 0);
  if (void* cond = std::exchange(base.current_event_cond, nullptr))
    evthread_cond_fns_.free_condition(cond);
}

void evbase_acquire_lock(event_base& base, const Site& site) {
  // The lock is not recursive: its holder would wait for ever.
  if (evthread_lock_debugging_enabled_)
    EVUTIL_ASSERT(base.lock_holder != evthread_get_id());
  trace(Step::lock_requested, base, {}, {}, site);
  evthread_lock_fns_.lock(0, base.th_base_lock);
  mark_locked(base);
  trace(Step::lock_acquired, base, {}, {}, site);
}

// Reported first: a moment later the lock may have a new holder.
void evbase_release_lock(event_base& base, const Site& site) {
  mark_unlocked(base);
  trace(Step::lock_released, base, {}, {}, site);
  evthread_lock_fns_.unlock(0, base.th_base_lock);
}

void assert_lock_held(const event_base& base) {
  EVUTIL_ASSERT(base.lock_holder == evthread_get_id());
}

// A wait on a condition may end for no reason. libevent waits only
// once; this goes on until the loop has really let the caller go.
void wait_for_callback(event& ev) {
  event_base& base = *ev.ev_base;
  const Subject subject = ev;  // the callback may free the event
  const unsigned releases = base.current_event_releases;
  ++base.current_event_waiters;
  trace(Step::callback_awaited, subject,
        base.current_event_waiters);
  mark_unlocked(base);
  while (base.current_event_releases == releases) {
    evthread_cond_fns_.wait_condition(base.current_event_cond,
                                      base.th_base_lock, nullptr);
  }
  mark_locked(base);
  trace(Step::callback_wait_over, subject);
}

// They cannot go on until the loop next lets go of the lock.
void release_callback_waiters(event_base& base) {
  const int waiters = std::exchange(base.current_event_waiters, 0);
  ++base.current_event_releases;
  evthread_cond_fns_.signal_condition(base.current_event_cond, 1);
  trace(Step::waiters_released, base, waiters);
}

}  // namespace loopscope
