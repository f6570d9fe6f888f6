// A sleeping loop has told the kernel what to watch and for how
// long. If another thread changes either, the loop must wake and
// ask again. Only a descriptor can wake it, so the base watches one
// for that purpose alone, and the other thread writes to it.
//
// libevent has this in event.c.
#pragma once

#include "modern/internal/base_lock.h"

namespace loopscope {

// EVBASE_NEED_NOTIFY: might the loop be asleep? Not if it is not
// running, and not if the caller is the loop's own thread.
inline bool evbase_need_notify(const event_base& base) {
  return base.running_loop && !evbase_in_thread(base);
}

// Wakes the loop. Gives 0, or -1 if there is no way to.
int evthread_notify_base(event_base& base);

// Opens the descriptor and watches it. Gives 0 or -1.
int evthread_make_base_notifiable_nolock_(event_base& base);

// Undoes that.
void evthread_close_notify(event_base& base);

// A pipe that never blocks, and that a new program does not
// inherit. End 0 is read and end 1 is written (evutil.c).
[[nodiscard]] bool evutil_make_internal_pipe_(
    std::array<Descriptor, 2>& ends);

}  // namespace loopscope
