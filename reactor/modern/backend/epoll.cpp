// The epoll back end. The kernel keeps the set of descriptors, so a
// change costs a system call, and a wait costs only as much as
// there is to report. In libevent: epoll.c.
#include <sys/timerfd.h>

#include <cerrno>

#include "backend/wait.h"
#include "modern/internal/events.h"

namespace loopscope {
namespace {

struct epollop {
  Descriptor epfd;            // the kernel's set
  Array<epoll_event> events;  // where a wait puts its results
  Descriptor timerfd;         // open only with PRECISE_TIMER
};

// Returns the state that epoll_init made for this base.
epollop& epollop_of(event_base& base) {
  return *static_cast<epollop*>(base.evbase);
}

// Returns the operation for epoll_ctl: ADD for a new descriptor,
// DEL if nothing is left to watch, and otherwise MOD. libevent
// looks this up in a table of 512 entries (epolltable-internal.h).
int operation_for(const event_change& change) {
  if (!change.new_events()) return EPOLL_CTL_DEL;
  return change.old_events ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
}

// Returns the argument for epoll_ctl. The kernel needs the whole
// new set of conditions, not the difference.
epoll_event request_for(const event_change& change) {
  const short events = change.new_events();
  epoll_event request{.data = {.fd = change.fd}};
  if (events & EV_READ) request.events |= EPOLLIN;
  if (events & EV_WRITE) request.events |= EPOLLOUT;
  if (events & EV_CLOSED) request.events |= EPOLLRDHUP;
  if (change.edge) request.events |= EPOLLET;
  return request;
}

// Handles a failure of epoll_ctl, and returns true if the change is
// made after all. The kernel stops watching a descriptor when it is
// closed, and does not report that, so the evmap can be out of
// date.
bool recover(event_base& base, int epfd, int operation,
             epoll_event& request) {
  const int fd = request.data.fd;
  // The kernel has removed it already, which is what we wanted.
  if (operation == EPOLL_CTL_DEL)
    return errno == ENOENT || errno == EBADF || errno == EPERM;
  // It was closed and opened again, or replaced by a duplicate.
  const bool modifies = operation == EPOLL_CTL_MOD;
  if (errno != (modifies ? ENOENT : EEXIST)) return false;
  const int other = modifies ? EPOLL_CTL_ADD : EPOLL_CTL_MOD;
  trace<1>(Step::epoll_ctl_retried, base, modifies, fd);
  return epoll_ctl(epfd, other, fd, &request) == 0;
}

// Tells the kernel of one change. Returns 0, or warns and returns
// -1.
int epoll_apply_one_change(event_base& base,
                           const event_change& change) {
  const TraceFrame frame;
  if (!change.added && !change.removed) return 0;
  const int epfd = epollop_of(base).epfd.get();
  const int operation = operation_for(change);
  epoll_event request = request_for(change);
  if (epoll_ctl(epfd, operation, change.fd, &request) == 0 ||
      recover(base, epfd, operation, request)) {
    trace<-2, -1>(change.added ? Step::descriptor_watched
                               : Step::descriptor_unwatched,
                  base, change.new_events(), change.fd);
    return 0;
  }
  trace<-7, -6>(
      change.added ? Step::watch_refused : Step::unwatch_refused,
      base, errno, change.fd);
  event_warn("epoll_ctl %d on fd %d (old 0x%x, add 0x%x, del 0x%x)",
             operation, change.fd, change.old_events, change.added,
             change.removed);
  return -1;
}

// Starts to watch a descriptor, with one call of epoll_ctl.
int epoll_nochangelist_add(event_base& base, int fd, short old,
                           short events, int& /*fdinfo*/) {
  const TraceFrame frame;
  event_change change{.fd = fd, .old_events = old};
  change.add(events);
  return epoll_apply_one_change(base, change);
}

// Stops watching a descriptor, with one call of epoll_ctl.
int epoll_nochangelist_del(event_base& base, int fd, short old,
                           short events, int& /*fdinfo*/) {
  const TraceFrame frame;
  event_change change{.fd = fd, .old_events = old};
  change.del(events);
  return epoll_apply_one_change(base, change);
}

// Gives the changelist to the kernel, and empties it. A failure is
// only logged, because the event_add that caused it has returned.
void epoll_apply_changes(event_base& base) {
  const TraceFrame frame;
  for (int i = 0; i < base.changelist.n_changes; ++i)
    epoll_apply_one_change(base, base.changelist.changes[i]);
  event_changelist_remove_all_(base);
}

// Opens a timerfd and watches it. epoll_wait counts in whole
// milliseconds, but a timerfd is a descriptor that becomes readable
// at a time given in nanoseconds.
void open_timerfd(event_base& base, epollop& op) {
  op.timerfd.reset(
      timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC));
  const int fd = op.timerfd.get();
  epoll_event request{.events = EPOLLIN, .data = {.fd = fd}};
  if (op.timerfd &&
      epoll_ctl(op.epfd.get(), EPOLL_CTL_ADD, fd, &request) == 0) {
    trace<-2, -1>(Step::timerfd_opened, base, {}, fd);
    return;
  }
  event_warn("no timerfd, so timers count in milliseconds");
  op.timerfd.reset();
}

// Sets the timerfd to end the wait, and returns the limit that
// epoll_wait still needs. Setting it also clears its last expiry.
// A time of zero turns it off, so epoll_wait handles a zero wait.
Wait arm_timerfd(event_base& base, int timerfd, Wait wait) {
  const Duration limit = wait.value_or(Duration::zero());
  const timeval tv = to_timeval(limit);
  const itimerspec timer{
      .it_value = {tv.tv_sec, tv.tv_usec * 1000}};
  if (timerfd_settime(timerfd, 0, &timer, nullptr) == -1) {
    event_warn("timerfd_settime");
    return wait;
  }
  trace_if<-4>(limit != Duration::zero(), Step::timerfd_armed, base,
               limit, timerfd);
  return limit == Duration::zero() ? wait : std::nullopt;
}

// Converts epoll's bits to libevent's conditions. An error or a
// hang-up counts as readable and writable: both calls then return
// at once, and their results tell the program what happened.
short epoll_conditions(std::uint32_t what) {
  if ((what & EPOLLERR) ||
      ((what & EPOLLHUP) && !(what & EPOLLRDHUP)))
    return EV_READ | EV_WRITE;
  return (what & EPOLLIN ? EV_READ : 0) |
         (what & EPOLLOUT ? EV_WRITE : 0) |
         (what & EPOLLRDHUP ? EV_CLOSED : 0);
}

// Waits in epoll_wait, and activates the events of the ready
// descriptors. Returns 0, or -1 if the wait failed.
int epoll_dispatch(event_base& base, Wait wait) {
  const TraceFrame frame;
  epollop& op = epollop_of(base);
  const int timerfd = op.timerfd.get();
  if (op.timerfd) wait = arm_timerfd(base, timerfd, wait);
  if (base.changelist.n_changes > 0) epoll_apply_changes(base);

  int ready = 0;
  {
    // Other threads may safely call epoll_ctl during the wait.
    const BaseUnlock unlock(base);
    ready = wait_with_epoll(base, op.epfd.get(), op.events, wait);
  }
  if (ready == -1) return result_of_failed_wait(base);

  for (const epoll_event& found :
       std::span(op.events).first(ready)) {
    const int fd = found.data.fd;
    trace_if(fd == timerfd, Step::timerfd_fired, base, {}, fd);
    if (fd == timerfd) continue;
    // An event that asked for EV_ET finds that bit in its ev_res.
    report_ready(base, fd, epoll_conditions(found.events) | EV_ET);
  }
  epoll_grow_results(base, op.events, ready);
  return 0;
}

// Closes the epoll instance, and drops the changes not yet made.
void epoll_dealloc(event_base& base) {
  mm_delete(&epollop_of(base));
  base.changelist.n_changes = 0;
}

void* epoll_init(event_base& base);

constexpr int epoll_features =
    EV_FEATURE_ET | EV_FEATURE_O1 | EV_FEATURE_EARLY_CLOSE;

constexpr eventop epollops_changelist = {
    .name = "epoll (with changelist)",
    .method = Method::epoll,
    .features = epoll_features,
    .init = epoll_init,
    .add = event_changelist_add_,
    .del = event_changelist_del_,
    .dispatch = epoll_dispatch,
    .dealloc = epoll_dealloc,
};

// Makes the epoll instance, and returns the state, or null. If the
// base wants the changelist, this also replaces its `evsel`.
void* epoll_init(event_base& base) {
  const TraceFrame frame;
  auto op = make_owned<epollop>();
  if (!op) return nullptr;
  op->epfd.reset(epoll_create1(EPOLL_CLOEXEC));
  if (!op->epfd) event_warn("epoll_create1");
  if (!op->epfd || !op->events.grow_to(32)) return nullptr;
  if (base.flags & EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST)
    base.evsel = &epollops_changelist;
  if (base.flags & EVENT_BASE_FLAG_PRECISE_TIMER)
    open_timerfd(base, *op);
  return op.release();
}

}  // namespace

constinit const eventop epollops = {
    .name = "epoll",
    .method = Method::epoll,
    .off_switch = "EVENT_NOEPOLL",
    .features = epoll_features,
    .init = epoll_init,
    .add = epoll_nochangelist_add,
    .del = epoll_nochangelist_del,
    .dispatch = epoll_dispatch,
    .dealloc = epoll_dealloc,
};

}  // namespace loopscope
