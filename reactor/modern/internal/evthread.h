// The library has no locks of its own. The program hands it
// functions that make and use them, so a program with one thread
// pays nothing (evthread-internal.h).
#pragma once

#include <event2/thread.h>

namespace loopscope {

// All null until the program installs them.
extern evthread_lock_callbacks evthread_lock_fns_;
extern evthread_condition_callbacks evthread_cond_fns_;
extern unsigned long (*evthread_id_fn_)();

// Whether each use of a lock is checked.
extern bool evthread_lock_debugging_enabled_;

// Which thread is calling. Without threads there is only number 1.
inline unsigned long evthread_get_id() {
  return evthread_id_fn_ ? evthread_id_fn_() : 1;
}

}  // namespace loopscope
