// One lock guards a whole base. Each public function takes it, and
// calls a function of the same name with _nolock_ at the end. The
// loop holds the lock all the time, except during the wait and
// during callbacks. Only then can other threads, and the callbacks
// themselves, use the base.
// In libevent: the macros of evthread-internal.h.
#pragma once

#include <event2/thread.h>

#include "modern/internal/debug_mode.h"
#include "modern/internal/event_base.h"

namespace loopscope {

// The functions for locks, conditions and thread ids. They are all
// null until the program installs them.
extern evthread_lock_callbacks evthread_lock_fns_;
extern evthread_condition_callbacks evthread_cond_fns_;
extern unsigned long (*evthread_id_fn_)();

// True if each use of a lock is checked.
extern bool evthread_lock_debugging_enabled_;

// ---- threads/base_lock.cpp and threads/notify.cpp ----

[[nodiscard]] bool evthread_alloc_base_lock(event_base& base);
void evthread_free_base_lock(event_base& base);
void evbase_acquire_lock(event_base& base);
void evbase_release_lock(event_base& base);
void assert_lock_held(const event_base& base);
void wait_for_callback(event& ev);
void release_callback_waiters(event_base& base);
int evthread_notify_base(event_base& base);
int evthread_make_base_notifiable_nolock_(event_base& base);
void evthread_close_notify(event_base& base);
[[nodiscard]] bool evutil_make_internal_pipe_(
    std::array<Descriptor, 2>& ends);

// Holds the lock, if the base has one, until the end of the scope.
class BaseLock {
 public:
  explicit BaseLock(event_base& base) : base_(base) {
    if (base_.th_base_lock) evbase_acquire_lock(base_);
  }
  BaseLock(const BaseLock&) = delete;
  BaseLock& operator=(const BaseLock&) = delete;
  ~BaseLock() {
    if (base_.th_base_lock) evbase_release_lock(base_);
  }

 private:
  event_base& base_;
};

// The opposite: releases the lock until the end of the scope.
class BaseUnlock {
 public:
  explicit BaseUnlock(event_base& base) : base_(base) {
    if (base_.th_base_lock) evbase_release_lock(base_);
  }
  BaseUnlock(const BaseUnlock&) = delete;
  BaseUnlock& operator=(const BaseUnlock&) = delete;
  ~BaseUnlock() {
    if (base_.th_base_lock) evbase_acquire_lock(base_);
  }

 private:
  event_base& base_;
};

// Returns the calling thread's id. Without threads it is always 1.
inline unsigned long evthread_get_id() {
  return evthread_id_fn_ ? evthread_id_fn_() : 1;
}

// Returns true if the base has a lock, and lock debugging is on.
inline bool lock_is_checked(const event_base& base) {
  return base.th_base_lock && evthread_lock_debugging_enabled_;
}

// Under lock debugging, aborts unless the caller holds the lock.
// In libevent: EVENT_BASE_ASSERT_LOCKED.
inline void event_base_assert_locked(const event_base& base) {
  if (lock_is_checked(base)) assert_lock_held(base);
}

// Returns true if the caller is the thread that runs the loop.
// In libevent: EVBASE_IN_THREAD.
inline bool evbase_in_thread(const event_base& base) {
  return !evthread_id_fn_ || base.th_owner_id == evthread_id_fn_();
}

// Returns true if the loop may be asleep: it is running, and not in
// the caller's thread. In libevent: EVBASE_NEED_NOTIFY.
inline bool evbase_need_notify(const event_base& base) {
  return base.running_loop && !evbase_in_thread(base);
}

// Returns true if this event's callback is running now, in a thread
// other than the caller's. The loop's own thread must never wait
// for a callback, because it would be waiting for itself.
inline bool runs_in_another_thread(const event& ev) {
  const event_base& base = *ev.ev_base;
  return base.current_event == &ev.ev_evcallback &&
         base.current_event_cond && !evbase_in_thread(base);
}

}  // namespace loopscope
