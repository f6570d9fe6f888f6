// The one place where a reactor sleeps. Each of these three system
// calls blocks until a descriptor is ready, the time is up or a
// signal is handled. Each returns how many descriptors are ready,
// or -1 with errno set. In libevent: the dispatch functions of
// epoll.c, poll.c and select.c.
#pragma once

#include <poll.h>
#include <sys/epoll.h>

#include <span>

#include "backend/descriptor_set.h"
#include "support/time.h"
#include "trace/trace.h"

struct event_base;

namespace loopscope {

// Calls epoll_wait. The kernel already knows what to watch, and
// lists only what is ready, so idle descriptors cost nothing.
int wait_with_epoll(event_base& base, int epfd,
                    std::span<epoll_event> results, Wait wait);

// Calls poll. It passes every descriptor each time, and the kernel
// writes a result into each entry.
int wait_with_poll(event_base& base, std::span<pollfd> entries,
                   Wait wait);

// Calls select. It passes a bit for each descriptor below `count`,
// and the kernel clears the bits of those that are not ready.
int wait_with_select(event_base& base, int count,
                     DescriptorSet& reads, DescriptorSet& writes,
                     Wait wait);

// Doubles the array, up to 4096 entries, if the last wait filled it
// with `ready` results. More descriptors may have been ready.
void epoll_grow_results(event_base& base,
                        Array<epoll_event>& results, int ready);

}  // namespace loopscope
