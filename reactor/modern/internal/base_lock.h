// One lock guards a whole base. Each public function takes it and
// calls a twin whose name ends in _nolock_. The loop holds it all
// the time, except where it may stay long: in the wait, and in the
// program's callbacks. Those are the gaps in which other threads,
// and the callbacks themselves, get at the base.
//
// libevent does this with the macros of evthread-internal.h.
#pragma once

#include "modern/internal/event_base.h"
#include "modern/internal/evthread.h"

namespace loopscope {

// Gives the base a lock and a condition. False without memory.
[[nodiscard]] bool evthread_alloc_base_lock(event_base& base);
void evthread_free_base_lock(event_base& base);

// For a base that has a lock. Steps are reported at `site`.
void evbase_acquire_lock(event_base& base, const Site& site);
void evbase_release_lock(event_base& base, const Site& site);

// Holds the lock, if the base has one, until the end of the scope.
class BaseLock {
 public:
  [[gnu::always_inline]] explicit BaseLock(event_base& base,
                                           Site site = Site::here())
      : base_(base), site_(site) {
    if (base_.th_base_lock) evbase_acquire_lock(base_, Site(site_));
  }
  BaseLock(const BaseLock&) = delete;
  BaseLock& operator=(const BaseLock&) = delete;
  [[gnu::always_inline]] ~BaseLock() {
    if (base_.th_base_lock) evbase_release_lock(base_, Site(site_));
  }

 private:
  event_base& base_;
  Site site_;  // the line that made this object
};

// The opposite: lets go of the lock until the end of the scope.
class BaseUnlock {
 public:
  [[gnu::always_inline]] explicit BaseUnlock(
      event_base& base, Site site = Site::here())
      : base_(base), site_(site) {
    if (base_.th_base_lock) evbase_release_lock(base_, Site(site_));
  }
  BaseUnlock(const BaseUnlock&) = delete;
  BaseUnlock& operator=(const BaseUnlock&) = delete;
  [[gnu::always_inline]] ~BaseUnlock() {
    if (base_.th_base_lock) evbase_acquire_lock(base_, Site(site_));
  }

 private:
  event_base& base_;
  Site site_;  // the line that made this object
};

// Aborts unless the caller holds the lock.
void assert_lock_held(const event_base& base);

// EVENT_BASE_ASSERT_LOCKED: the same, but only under lock
// debugging. Tells whether it checked.
inline bool event_base_assert_locked(const event_base& base) {
  if (!base.th_base_lock || !evthread_lock_debugging_enabled_)
    return false;
  assert_lock_held(base);
  return true;
}

// EVBASE_IN_THREAD: is the caller the thread that runs the loop?
inline bool evbase_in_thread(const event_base& base) {
  return !evthread_id_fn_ || base.th_owner_id == evthread_id_fn_();
}

// Whether this event's callback is running right now, in a thread
// other than the caller's. The loop's own thread must never wait
// for a callback: it would be waiting for itself.
inline bool runs_in_another_thread(const event& ev) {
  const event_base& base = *ev.ev_base;
  return base.current_event == &ev.ev_evcallback &&
         base.current_event_cond && !evbase_in_thread(base);
}

// Sleeps, without the lock, until that callback has returned.
void wait_for_callback(event& ev);

// The loop's side of that: wakes all who wait.
void release_callback_waiters(event_base& base);

}  // namespace loopscope
