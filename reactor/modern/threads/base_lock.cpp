// Taking and releasing a base's lock, and waiting for a callback
// that runs in another thread. In libevent: evthread-internal.h and
// event.c.
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// Under lock debugging, records that the caller holds the lock.
void mark_locked(event_base& base) {
  if (evthread_lock_debugging_enabled_)
    base.lock_holder = evthread_get_id();
}

// Under lock debugging, checks that the caller holds the lock, and
// records that nobody does.
void mark_unlocked(event_base& base) {
  if (!lock_is_checked(base)) return;
  assert_lock_held(base);
  base.lock_holder = 0;
}

}  // namespace

// Gives the base a lock and a condition. Returns false if there is
// no memory.
bool evthread_alloc_base_lock(event_base& base) {
  base.th_base_lock = evthread_lock_fns_.alloc(0);
  if (!base.th_base_lock) return false;
  trace<-2>(Step::lock_created, base);
  if (!evthread_cond_fns_.alloc_condition) return true;
  base.current_event_cond = evthread_cond_fns_.alloc_condition(0);
  return base.current_event_cond != nullptr;
}

// Frees the lock and the condition.
void evthread_free_base_lock(event_base& base) {
  EVUTIL_ASSERT(base.lock_holder == 0);
  if (void* lock = std::exchange(base.th_base_lock, nullptr))
    evthread_lock_fns_.free(lock, 0);
  if (void* cond = std::exchange(base.current_event_cond, nullptr))
    evthread_cond_fns_.free_condition(cond);
}

// Takes the lock of a base that has one.
void evbase_acquire_lock(event_base& base) {
  // The lock is not recursive: its holder would wait for ever.
  if (evthread_lock_debugging_enabled_)
    EVUTIL_ASSERT(base.lock_holder != evthread_get_id());
  trace<1>(Step::lock_requested, base);
  evthread_lock_fns_.lock(0, base.th_base_lock);
  trace(Step::lock_acquired, base);
  mark_locked(base);
}

// Releases the lock of a base that has one. The step is reported
// first, because another thread may take the lock at once.
void evbase_release_lock(event_base& base) {
  mark_unlocked(base);
  trace<1>(Step::lock_released, base);
  evthread_lock_fns_.unlock(0, base.th_base_lock);
}

// Aborts unless the caller holds the lock.
void assert_lock_held(const event_base& base) {
  EVUTIL_ASSERT(base.lock_holder == evthread_get_id());
}

// Sleeps, without the lock, until the event's callback has
// returned. A wait on a condition can end for no reason, so this
// waits in a loop. libevent waits only once. The callback may free
// the event, so it is not read afterwards.
void wait_for_callback(event& ev) {
  event_base& base = *ev.ev_base;
  const unsigned releases = base.current_event_releases;
  ++base.current_event_waiters;
  mark_unlocked(base);
  trace<2>(Step::callback_awaited, {&ev, &base},
           base.current_event_waiters);
  while (base.current_event_releases == releases) {
    evthread_cond_fns_.wait_condition(base.current_event_cond,
                                      base.th_base_lock, nullptr);
  }
  trace<-4>(Step::callback_wait_over, {&ev, &base});
  mark_locked(base);
}

// Wakes all the threads that wait for the callback that has just
// returned. They continue when the loop next releases the lock.
void release_callback_waiters(event_base& base) {
  ++base.current_event_releases;
  evthread_cond_fns_.signal_condition(base.current_event_cond, 1);
  trace(Step::waiters_released, base, base.current_event_waiters);
  base.current_event_waiters = 0;
}

}  // namespace loopscope
