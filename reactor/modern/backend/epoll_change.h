// Turning a change of interest into one call of epoll_ctl.
#pragma once

#include "modern/backend/changelist.h"

namespace loopscope {

// Tells the kernel. Gives 0, or warns and gives -1 (epoll.c).
int epoll_apply_one_change(event_base& base, int epfd,
                           const event_change& change);

}  // namespace loopscope
