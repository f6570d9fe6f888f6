#include "modern/internal/notify.h"

#include <fcntl.h>
#include <sys/eventfd.h>

#include <cerrno>

#include "modern/internal/events.h"
#include "support/log.h"

namespace loopscope {
namespace {

// A full descriptor is no failure: it will wake the loop anyway.
int write_wake_up(const Descriptor& fd, const auto& message) {
  const bool sent = write(fd.get(), &message, sizeof message) != -1;
  return sent || errno == EAGAIN ? 0 : -1;
}

// An eventfd is a counter that is readable while it is not zero.
int evthread_notify_base_eventfd(event_base& base) {
  return write_wake_up(base.th_notify_fd[0], std::uint64_t{1});
}

// With a pipe, any byte will do.
int evthread_notify_base_default(event_base& base) {
  return write_wake_up(base.th_notify_fd[1], '\0');
}

// th_notify's callback. By the time it runs its purpose is served:
// the wait has ended. It only makes ready for the next wake-up.
// One read is enough, since only one wake-up is ever on its way.
void evthread_notify_drain(int fd, short /*what*/, void* arg) {
  const TraceFrame frame;
  event_base& base = *static_cast<event_base*>(arg);
  std::uint64_t message = 0;
  if (read(fd, &message, sizeof message) == -1 && errno != EAGAIN)
    event_warn("cannot read the wake-up descriptor");
  trace(Step::notify_drained, base, {}, fd);

  const BaseLock lock(base);
  base.is_notify_pending = false;
  trace(Step::notify_pending_cleared, base);
}

// An eventfd costs one descriptor, where a pipe costs two.
bool open_notify_descriptor(event_base& base) {
  auto& fds = base.th_notify_fd;
  fds[0].reset(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (fds[0]) {
    base.th_notify_fn = evthread_notify_base_eventfd;
  } else if (evutil_make_internal_pipe_(fds)) {
    base.th_notify_fn = evthread_notify_base_default;
  } else {
    return false;
  }
  trace(Step::notify_opened, base, fds[1].get(), fds[0].get());
  return true;
}

}  // namespace

bool evutil_make_internal_pipe_(std::array<Descriptor, 2>& ends) {
  int fds[2];
  if (pipe2(fds, O_NONBLOCK | O_CLOEXEC) == -1) return false;
  ends[0].reset(fds[0]);
  ends[1].reset(fds[1]);
  return true;
}

int evthread_notify_base(event_base& base) {
  if (!base.th_notify_fn) {
    trace(Step::notify_impossible, base);
    return -1;
  }
  // One wake-up serves all the changes made before the loop looks.
  if (base.is_notify_pending) {
    trace(Step::notify_already_pending, base);
    return 0;
  }
  base.is_notify_pending = true;
  trace(Step::notify_pending_set, base);
  const int result = base.th_notify_fn(base);
  trace(Step::notify_written, base, result);
  return result;
}

int evthread_make_base_notifiable_nolock_(event_base& base) {
  const TraceFrame frame;
  if (base.th_notify_fn) return 0;
  if (!open_notify_descriptor(base)) return -1;
  event_assign_internal(base.th_notify, "th_notify", base,
                        base.th_notify_fd[0].get(),
                        evthread_notify_drain, &base);
  trace(Step::th_notify_ready, base.th_notify);
  if (event_add_nolock_(base.th_notify, nullptr, false) == 0)
    return 0;
  evthread_close_notify(base);
  return -1;
}

void evthread_close_notify(event_base& base) {
  const TraceFrame frame;
  if (!base.th_notify_fn) return;
  event_del_nolock_(base.th_notify, EVENT_DEL_NOBLOCK);
  event_debug_unassign(&base.th_notify);
  for (Descriptor& fd : base.th_notify_fd) fd.reset();
  base.th_notify_fn = nullptr;
  base.is_notify_pending = false;
  trace(Step::notify_closed, base);
}

}  // namespace loopscope

int evthread_make_base_notifiable(event_base* base) {
  const loopscope::TraceFrame frame;
  if (!base) return -1;
  const loopscope::BaseLock lock(*base);
  return loopscope::evthread_make_base_notifiable_nolock_(*base);
}
