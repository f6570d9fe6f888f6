// What a program's own epoll, poll or select watches, and what it reports. All of these keep errno.
#pragma once

#include <poll.h>
#include <sys/epoll.h>

#include <span>

#include "reactor/trace/step.h"

namespace loopscope::probe {

// This thread's poll or select now watches these, in the place of those of its last call.
void note_polled(Method method, std::span<const pollfd> descriptors);

// What a wait has found, for the step that ends it. `conditions` are poll's.
void note_found(int descriptor, int conditions);
void note_found(std::span<const epoll_event> events);

void forget_watch(int descriptor);
// For a child that takes its parent's place.
void list_watches_again();

}  // namespace loopscope::probe
