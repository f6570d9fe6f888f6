// The locks of buffers, bufferevents and listeners. Unlike a base's
// lock, a buffer's is held while its callbacks run. It is
// recursive, so that those callbacks can use the buffer. A null
// lock stands for an object that only one thread uses, and costs
// one test. In libevent: the EVLOCK_ macros of evthread-internal.h.
#pragma once

#include <algorithm>

#include "modern/internal/evthread.h"

namespace loopscope {

// Returns a new lock, or null if threads are not enabled.
inline void* evlock_alloc() {
  if (!evthread_lock_fns_.alloc) return nullptr;
  return evthread_lock_fns_.alloc(EVTHREAD_LOCKTYPE_RECURSIVE);
}
inline void evlock_free(void* lock) {
  if (lock)
    evthread_lock_fns_.free(lock, EVTHREAD_LOCKTYPE_RECURSIVE);
}
inline void evlock_lock(void* lock) {
  if (lock) [[unlikely]]
    evthread_lock_fns_.lock(0, lock);
}
inline void evlock_unlock(void* lock) {
  if (lock) [[unlikely]]
    evthread_lock_fns_.unlock(0, lock);
}

// Holds a lock until the end of the scope.
class Locked {
 public:
  explicit Locked(void* lock) : lock_(lock) { evlock_lock(lock_); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked() { evlock_unlock(lock_); }

 private:
  void* lock_;
};

// The opposite: releases it until the end of the scope.
class Unlocked {
 public:
  explicit Unlocked(void* lock) : lock_(lock) {
    evlock_unlock(lock_);
  }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { evlock_lock(lock_); }

 private:
  void* lock_;
};

// Holds two locks. Every thread takes the lower address first, so
// two threads can never each hold one and wait for the other.
class BothLocked {
 public:
  BothLocked(void* one, void* other)
      : lower_(std::min(one, other)),
        higher_(std::max(one, other)) {}

 private:
  Locked lower_;
  Locked higher_;
};

}  // namespace loopscope
