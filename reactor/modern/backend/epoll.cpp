// The epoll back end. The kernel keeps the set of descriptors, so a
// change costs a system call, and a wait costs only as much as
// there is to report. libevent has it in epoll.c.
#include <sys/timerfd.h>

#include <cerrno>

#include "backend/wait.h"
#include "modern/backend/epoll_change.h"
#include "modern/internal/base_lock.h"
#include "support/log.h"

namespace loopscope {
namespace {

// What the kernel's answer means to an event. After an error or a
// hang-up, reading and writing both return at once, and that is how
// the program learns what happened.
short conditions_of(std::uint32_t what) {
  if ((what & EPOLLERR) ||
      ((what & EPOLLHUP) && !(what & EPOLLRDHUP)))
    return EV_READ | EV_WRITE;
  return (what & EPOLLIN ? EV_READ : 0) |
         (what & EPOLLOUT ? EV_WRITE : 0) |
         (what & EPOLLRDHUP ? EV_CLOSED : 0);
}

class EpollBackend final : public Backend {
 public:
  using Backend::Backend;

  // Makes the epoll instance. False if that is not possible.
  bool open() {
    epfd_.reset(epoll_create1(EPOLL_CLOEXEC));
    if (!epfd_) event_warn("epoll_create1");
    if (!epfd_ || !events_.grow_to(32)) return false;
    if (base_.flags & EVENT_BASE_FLAG_PRECISE_TIMER) open_timerfd();
    return true;
  }

  int add(int fd, short old, short events, int& fdinfo) override {
    const TraceFrame frame;
    return change<&event_change::add>(fd, old, events, fdinfo);
  }

  int del(int fd, short old, short events, int& fdinfo) override {
    const TraceFrame frame;
    return change<&event_change::del>(fd, old, events, fdinfo);
  }

  int dispatch(Wait wait) override {
    const TraceFrame frame;
    if (timerfd_) wait = arm_timerfd(wait);
    if (changelist_.n_changes > 0) epoll_apply_changes();
    const int ready = wait_unlocked(wait);
    if (ready == -1) return failed_wait();

    for (const epoll_event& found :
         std::span(events_).first(ready)) {
      const int fd = found.data.fd;
      if (fd == timerfd_.get()) {
        trace(Step::timerfd_fired, base_, {}, fd);
      } else {
        // An event that asked for EV_ET sees it in its result.
        report_ready(fd, conditions_of(found.events) | EV_ET);
      }
    }
    epoll_grow_results(base_, events_, ready);
    return 0;
  }

  [[nodiscard]] const char* name() const override {
    return uses_changelist() ? "epoll (with changelist)" : "epoll";
  }

 private:
  [[nodiscard]] bool uses_changelist() const {
    return base_.flags & EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST;
  }

  // Makes a change now, or notes it for just before the wait.
  template <void (event_change::*Edit)(short)>
  int change(int fd, short old, short events, int& fdinfo) {
    if (!uses_changelist()) {
      event_change now{.fd = fd, .old_events = old};
      (now.*Edit)(events);
      return epoll_apply_one_change(base_, epfd_.get(), now);
    }
    event_change* noted = event_changelist_get_or_construct(
        changelist_, fd, old, fdinfo);
    if (!noted) return -1;
    (noted->*Edit)(events);
    trace(Step::change_noted, base_,
          noted->added | noted->removed << 8, fd);
    return 0;
  }

  // A failure here has no caller left to be reported to.
  void epoll_apply_changes() {
    const TraceFrame frame;
    for (const event_change& noted : changelist_.pending())
      epoll_apply_one_change(base_, epfd_.get(), noted);
    event_changelist_remove_all_(changelist_, base_);
  }

  // Other threads may call epoll_ctl meanwhile: that is safe.
  int wait_unlocked(Wait wait) {
    const TraceFrame frame;
    const BaseUnlock unlock(base_);
    return wait_with_epoll(base_, epfd_.get(), events_, wait);
  }

  // epoll_wait counts whole milliseconds. A timerfd is a descriptor
  // that becomes readable at a time given in nanoseconds.
  void open_timerfd() {
    timerfd_.reset(timerfd_create(CLOCK_MONOTONIC,
                                  TFD_NONBLOCK | TFD_CLOEXEC));
    const int fd = timerfd_.get();
    epoll_event request{.events = EPOLLIN, .data = {.fd = fd}};
    if (timerfd_ &&
        epoll_ctl(epfd_.get(), EPOLL_CTL_ADD, fd, &request) == 0) {
      trace(Step::timerfd_opened, base_, {}, fd);
      return;
    }
    event_warn("no timerfd, so timers count in milliseconds");
    timerfd_.reset();
  }

  // Moves the limit to the timerfd, and gives what is left for
  // epoll_wait. Setting the timer also clears its last expiry. Zero
  // switches it off, so epoll_wait must do that case itself.
  Wait arm_timerfd(Wait wait) {
    const Duration limit = wait.value_or(Duration::zero());
    const timeval tv = to_timeval(limit);
    const itimerspec timer{
        .it_value = {tv.tv_sec, tv.tv_usec * 1000}};
    if (timerfd_settime(timerfd_.get(), 0, &timer, nullptr) == -1) {
      event_warn("timerfd_settime");
      return wait;
    }
    if (limit == Duration::zero()) return wait;
    trace(Step::timerfd_armed, base_, limit, timerfd_.get());
    return std::nullopt;
  }

  Descriptor epfd_;              // the kernel's set
  Array<epoll_event> events_;    // where a wait puts its answer
  event_changelist changelist_;  // empty unless that is turned on
  Descriptor timerfd_;           // only with PRECISE_TIMER
};

Owned<Backend> epoll_init(event_base& base) {
  auto backend = make_owned<EpollBackend>(base);
  if (!backend || !backend->open()) return nullptr;
  return backend;
}

}  // namespace

constinit const eventop epollops{
    "epoll", "EVENT_NOEPOLL", Method::epoll,
    EV_FEATURE_ET | EV_FEATURE_O1 | EV_FEATURE_EARLY_CLOSE,
    epoll_init};

}  // namespace loopscope
