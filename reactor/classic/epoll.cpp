// The epoll back end. The kernel keeps the list of descriptors, so
// each change costs a system call, but a wait costs nothing for the
// idle ones. That suits a server with thousands of quiet clients.
// In libevent: epoll.c.
#include <cerrno>

#include "backend/wait.h"
#include "classic/base.h"
#include "classic/slots.h"
#include "support/log.h"

namespace loopscope {
namespace {

struct epollop : BackendState {
  Descriptor epfd;            // the kernel's list
  Array<epoll_event> events;  // where a wait lists the ready ones
};

// Returns the state that epoll_init made for this base.
epollop& epollop_of(event_base& base) {
  return *static_cast<epollop*>(base.evbase);
}

// Creates an empty epoll instance. Returns the state, or null.
BackendState* epoll_init() {
  auto op = make_owned<epollop>();
  if (!op) return nullptr;
  op->epfd.reset(epoll_create1(EPOLL_CLOEXEC));
  if (!op->epfd) {
    if (errno != ENOSYS) event_warn("epoll_create");
    return nullptr;
  }
  if (!op->slots.grow_to(32) || !op->events.grow_to(32))
    return nullptr;
  return op.release();
}

// Adds, changes or deletes the kernel's entry for a descriptor.
// Returns 0 or -1. There is one entry for each descriptor, so
// `wanted` must hold all the directions that are still needed.
int tell_kernel(epollop& op, int change, int fd, int wanted) {
  epoll_event entry{};
  entry.data.fd = fd;  // epoll_wait returns this with the result
  if (wanted & EV_READ) entry.events |= EPOLLIN;
  if (wanted & EV_WRITE) entry.events |= EPOLLOUT;
  return epoll_ctl(op.epfd.get(), change, fd, &entry);
}

// Starts watching the event's descriptor. Returns 0 or -1. The
// kernel is asked first, because it may refuse. For example, a
// regular file is always ready and cannot be watched.
int epoll_add(event_base& base, event& ev) {
  const TraceFrame frame;
  epollop& op = epollop_of(base);
  if (!slots_reserve(op.slots, ev)) return -1;
  Slots& slots = op.slots[ev.ev_fd];

  const int before = directions_of(slots);
  const int wanted = before | directions_of(ev);
  const int change = before ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
  if (tell_kernel(op, change, ev.ev_fd, wanted) == -1) {
    trace(Step::watch_refused, ev, errno, ev.ev_fd);
    return -1;
  }
  trace<-4>(Step::descriptor_watched, ev, wanted, ev.ev_fd);
  slots_fill(slots, ev);
  return 0;
}

// Stops watching the event's directions. Returns 0 or -1. The slots
// are emptied first, so that no pointer to the event remains even
// if the kernel refuses, as it does for a closed descriptor.
int epoll_del(event_base& base, event& ev) {
  const TraceFrame frame;
  epollop& op = epollop_of(base);
  if (!op.slots.holds(ev.ev_fd)) return 0;
  Slots& slots = op.slots[ev.ev_fd];
  slots_empty(slots, ev);

  const int wanted = directions_of(slots);
  const int change = wanted ? EPOLL_CTL_MOD : EPOLL_CTL_DEL;
  if (tell_kernel(op, change, ev.ev_fd, wanted) == -1) {
    trace(Step::unwatch_refused, ev, errno, ev.ev_fd);
    return -1;
  }
  trace<-4>(Step::descriptor_unwatched, ev, wanted, ev.ev_fd);
  return 0;
}

// Converts epoll's bits to EV_READ and EV_WRITE. A hang-up or an
// error counts as both. The callback learns what happened from its
// next read or write.
int ready_directions(std::uint32_t what) {
  if (what & (EPOLLHUP | EPOLLERR)) return EV_READ | EV_WRITE;
  return (what & EPOLLIN ? EV_READ : 0) |
         (what & EPOLLOUT ? EV_WRITE : 0);
}

// Waits, then activates the events of the ready descriptors.
// Returns 0 or -1. The kernel lists only those, so no search is
// needed.
int epoll_dispatch(event_base& base, Wait wait) {
  const TraceFrame frame(Cause::readiness);
  epollop& op = epollop_of(base);
  const int ready =
      wait_with_epoll(base, op.epfd.get(), op.events, wait);
  if (!backend_woke(base, ready)) return -1;
  if (ready <= 0) return 0;

  for (const epoll_event& result :
       std::span(op.events).first(ready)) {
    const int fd = result.data.fd;
    // After fork, another process can add to this epoll instance.
    if (!op.slots.holds(fd)) continue;
    slots_activate(base, op.slots[fd], fd,
                   ready_directions(result.events));
  }
  epoll_grow_results(base, op.events, ready);
  return 0;
}

// Frees the state. That closes epfd, which frees the kernel's list.
void epoll_dealloc(event_base& base) {
  mm_delete(&epollop_of(base));
}

}  // namespace

const eventop epollops = {
    .name = "epoll",
    .method = Method::epoll,
    .off_switch = "EVENT_NOEPOLL",
    .init = epoll_init,
    .add = epoll_add,
    .del = epoll_del,
    .dispatch = epoll_dispatch,
    .dealloc = epoll_dealloc,
};

}  // namespace loopscope
