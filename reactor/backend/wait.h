// The one place where a reactor sleeps. Each of these three system
// calls blocks until a descriptor is ready, the time is up or a
// signal is handled. Each gives how many descriptors are ready, or
// -1 with errno set. libevent makes the calls in the dispatch
// functions of epoll.c, poll.c and select.c.
#pragma once

#include <poll.h>
#include <sys/epoll.h>

#include <span>

#include "backend/descriptor_set.h"
#include "support/time.h"
#include "trace/trace.h"

namespace loopscope {

// The kernel already knows what to watch, and lists only what is
// ready. The cost does not grow with the idle descriptors.
int wait_with_epoll(Subject base, int epfd,
                    std::span<epoll_event> results, Wait wait);

// The kernel is handed every descriptor each time, and writes its
// answer beside each.
int wait_with_poll(Subject base, std::span<pollfd> entries,
                   Wait wait);

// The kernel is handed a bit for each descriptor below `count`,
// and clears the bits of those that are not ready.
int wait_with_select(Subject base, int count, DescriptorSet& reads,
                     DescriptorSet& writes, Wait wait);

// Call after a wait that listed `ready` descriptors. If that filled
// the array, others may have been left for the next wait, so it
// doubles, up to 4096 (epoll.c).
void epoll_grow_results(Subject base, Array<epoll_event>& results,
                        int ready);

}  // namespace loopscope
