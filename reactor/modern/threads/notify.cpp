// A sleeping loop has told the kernel what to watch and for how
// long. If another thread changes either, the loop must wake and
// ask again. Only a descriptor can wake it, so the base watches one
// for that purpose alone, and the other thread writes to it.
// In libevent: event.c.
#include <fcntl.h>
#include <sys/eventfd.h>

#include <cerrno>

#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// Writes the message, and returns 0 or -1. A full descriptor is not
// a failure: it is readable, so it wakes the loop.
int write_wake_up(const Descriptor& fd, const auto& message) {
  const bool sent = write(fd.get(), &message, sizeof message) != -1;
  return sent || errno == EAGAIN ? 0 : -1;
}

// Wakes the loop by adding 1 to its eventfd. An eventfd is a
// counter that is readable while it is not zero.
int evthread_notify_base_eventfd(event_base& base) {
  return write_wake_up(base.th_notify_fd[0], std::uint64_t{1});
}

// Wakes the loop by writing one byte to its pipe.
int evthread_notify_base_default(event_base& base) {
  return write_wake_up(base.th_notify_fd[1], '\0');
}

// Opens an eventfd, or a pipe if that fails. Returns false if both
// fail. The eventfd is preferred because it is one descriptor, not
// two.
bool open_notify_descriptor(event_base& base) {
  auto& fds = base.th_notify_fd;
  fds[0].reset(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (fds[0]) {
    trace<-2>(Step::notify_opened, base, -1, fds[0].get());
    base.th_notify_fn = evthread_notify_base_eventfd;
  } else if (evutil_make_internal_pipe_(fds)) {
    trace(Step::notify_opened, base, fds[1].get(), fds[0].get());
    base.th_notify_fn = evthread_notify_base_default;
  }
  return base.th_notify_fn != nullptr;
}

}  // namespace

// The callback of th_notify. Reads the wake-up and clears
// is_notify_pending, so that the next one can be sent. One read is
// enough, because at most one wake-up is pending.
void evthread_notify_drain(int fd, short /*what*/, void* arg) {
  const TraceFrame frame;
  event_base& base = *static_cast<event_base*>(arg);
  std::uint64_t message = 0;
  if (read(fd, &message, sizeof message) == -1 && errno != EAGAIN)
    event_warn("cannot read the wake-up descriptor");
  trace<-2>(Step::notify_drained, base, {}, fd);

  const BaseLock lock(base);
  base.is_notify_pending = false;
  trace(Step::notify_pending_cleared, base);
}

// Opens a pipe that is non-blocking and is closed on exec. End 0 is
// read and end 1 is written. Returns false on failure.
bool evutil_make_internal_pipe_(std::array<Descriptor, 2>& ends) {
  int fds[2];
  if (pipe2(fds, O_NONBLOCK | O_CLOEXEC) == -1) return false;
  ends[0].reset(fds[0]);
  ends[1].reset(fds[1]);
  return true;
}

// Wakes the loop by writing to the wake-up descriptor. Returns 0,
// or -1 if the base has none or the write fails.
int evthread_notify_base(event_base& base) {
  if (!base.th_notify_fn) {
    trace(Step::notify_impossible, base);
    return -1;
  }
  // One wake-up is enough for all changes until the loop reads it.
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

// Opens the wake-up descriptor and adds th_notify to watch it,
// unless that is done already. Returns 0 or -1.
int evthread_make_base_notifiable_nolock_(event_base& base) {
  const TraceFrame frame;
  if (base.th_notify_fn) return 0;
  if (!open_notify_descriptor(base)) return -1;
  trace_internal_name(base.th_notify, "th_notify");
  event_assign_internal(base.th_notify, base,
                        base.th_notify_fd[0].get(),
                        evthread_notify_drain, &base);
  trace<-3, -1>(Step::th_notify_ready, base.th_notify);
  if (event_add_nolock_(base.th_notify, nullptr, false) == 0)
    return 0;
  evthread_close_notify(base);
  return -1;
}

// Deletes th_notify, and closes the wake-up descriptor.
void evthread_close_notify(event_base& base) {
  const TraceFrame frame;
  if (!base.th_notify_fn) return;
  event_del_nolock_(base.th_notify, EVENT_DEL_NOBLOCK);
  event_debug_unassign(&base.th_notify);
  for (Descriptor& fd : base.th_notify_fd) fd.reset();
  trace(Step::notify_closed, base);
  base.th_notify_fn = nullptr;
  base.is_notify_pending = false;
}

}  // namespace loopscope

using namespace loopscope;

// Gives the base a wake-up descriptor, so that other threads can
// end its wait. Returns 0 or -1.
int evthread_make_base_notifiable(event_base* base) {
  const TraceFrame frame;
  if (!base) return -1;
  const BaseLock lock(*base);
  return evthread_make_base_notifiable_nolock_(*base);
}
