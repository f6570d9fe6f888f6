#include "modern/backend/epoll_change.h"

#include <sys/epoll.h>

#include <cerrno>

#include "modern/internal/event_base.h"
#include "support/log.h"

namespace loopscope {
namespace {

// epoll has a different operation for a descriptor's first
// registration, its last, and those between. libevent looks this up
// in a table of 512 entries (epolltable-internal.h).
int operation_for(const event_change& change) {
  if (!change.new_events()) return EPOLL_CTL_DEL;
  return change.old_events ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
}

// The kernel is given the whole new set, not the difference.
epoll_event request_for(const event_change& change) {
  const short events = change.new_events();
  epoll_event request{.data = {.fd = change.fd}};
  if (events & EV_READ) request.events |= EPOLLIN;
  if (events & EV_WRITE) request.events |= EPOLLOUT;
  if (events & EV_CLOSED) request.events |= EPOLLRDHUP;
  if (change.edge) request.events |= EPOLLET;
  return request;
}

// The kernel drops a descriptor when it is closed, without telling
// anybody, so our idea of what it holds can be wrong. Tells whether
// the failure in errno could be put right.
bool recover(event_base& base, int epfd, int operation,
             epoll_event& request) {
  const int fd = request.data.fd;
  // It is gone already, which is what was wanted.
  if (operation == EPOLL_CTL_DEL)
    return errno == ENOENT || errno == EBADF || errno == EPERM;
  // It was closed and opened again, or replaced by a duplicate.
  const bool modifies = operation == EPOLL_CTL_MOD;
  if (errno != (modifies ? ENOENT : EEXIST)) return false;
  trace(Step::epoll_ctl_retried, base, modifies, fd);
  const int other = modifies ? EPOLL_CTL_ADD : EPOLL_CTL_MOD;
  return epoll_ctl(epfd, other, fd, &request) == 0;
}

}  // namespace

int epoll_apply_one_change(event_base& base, int epfd,
                           const event_change& change) {
  const TraceFrame frame;
  if (!change.added && !change.removed) return 0;
  const int operation = operation_for(change);
  epoll_event request = request_for(change);
  if (epoll_ctl(epfd, operation, change.fd, &request) == 0 ||
      recover(base, epfd, operation, request)) {
    trace(change.added ? Step::descriptor_watched
                       : Step::descriptor_unwatched,
          base, change.new_events(), change.fd);
    return 0;
  }
  trace(change.added ? Step::watch_refused : Step::unwatch_refused,
        base, errno, change.fd);
  event_warn("epoll_ctl %d on fd %d (old 0x%x, add 0x%x, del 0x%x)",
             operation, change.fd, change.old_events, change.added,
             change.removed);
  return -1;
}

}  // namespace loopscope
