#include "probe/traffic.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cstdarg>
#include <cstdio>

#include "probe/descriptors.h"
#include "probe/frames.h"
#include "probe/gauges.h"
#include "probe/own_waits.h"
#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/timers.h"

namespace loopscope::probe {
namespace {

constexpr int readable = 0x02 | 0x80;  // EV_READ | EV_CLOSED
constexpr int writable = 0x04;         // EV_WRITE

// Each has a cache line to itself, since a server's threads serve neighbouring numbers.
struct alignas(64) Traffic {
  std::atomic<int> watchers{0};
  std::atomic<int> conditions{0};
  std::atomic<int> next_copy_plus_one{0};  // those made by dup form a ring
  std::atomic<std::int64_t> gauge{0};      // the latest reading of `gauge_of`
  std::atomic<bool> unread{false};         // it was found readable, and no data has come since
  std::atomic<bool> unwritten{false};      // it was found writable, and no data has gone since
};
constinit std::array<Traffic, 1 << 16> table{};

Traffic* traffic_of(int descriptor) {
  return descriptor >= 0 && descriptor < std::ssize(table) ? &table[descriptor] : nullptr;
}

int next_copy(int descriptor) {
  const int next = table[descriptor].next_copy_plus_one.load(relaxed);
  return next == 0 ? descriptor : next - 1;
}

// Threads that copy and close at once may break a ring, so a walk round one is bounded.
constexpr int most_copies = 64;

void clear(int descriptor, std::atomic<bool> Traffic::* flag) {
  if (!traffic_of(descriptor)) return;
  int copy = descriptor;
  for (int seen = 0; seen < most_copies; ++seen) {
    (table[copy].*flag).store(false, relaxed);
    copy = next_copy(copy);
    if (copy == descriptor) break;
  }
}

void leave_ring(int descriptor) {
  int before = descriptor;
  for (int seen = 0; seen < most_copies && next_copy(before) != descriptor; ++seen) {
    before = next_copy(before);
  }
  table[before].next_copy_plus_one = next_copy(descriptor) + 1;
  table[descriptor].next_copy_plus_one = 0;
}

// A count that only writing can raise, however it is done. Over TCP it is all that was ever
// written. Otherwise it is what the other end has yet to read.
std::int64_t gauge_of(int descriptor) {
  const ErrnoKept kept;
  if (const std::int64_t written = totals_of(descriptor, {DescriptorKind::tcp}).second;
      written >= 0)
    return written;
  int queued = 0;
  return syscall(SYS_ioctl, descriptor, SIOCOUTQ, &queued) == 0 ? queued : unread_bytes(descriptor);
}

bool was_written_unseen(Traffic& traffic, int descriptor) {
  const std::int64_t reading = gauge_of(descriptor);
  return reading > traffic.gauge.exchange(reading, relaxed);
}

// The kernel is asked, since stdio and others read out of our sight.
bool is_at_end(int descriptor) {
  const ErrnoKept kept;
  const int waiting = unread_bytes(descriptor);
  if (waiting > 0) return false;
  struct stat status{};
  if (waiting == 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) return true;
  return (conditions_of(descriptor, POLLRDHUP) & (POLLRDHUP | POLLHUP)) != 0;
}

void judge_readiness(Traffic& traffic, const Report& report, FrameId frame) {
  const auto ready = report.value & traffic.conditions.load(relaxed);
  const Facts facts{.index = report.index, .base = number_of(report.base)};
  if ((ready & readable) != 0 && traffic.unread.exchange(true, relaxed) && is_at_end(report.index))
    take_step(Step::still_at_end, frame, facts);
  if ((ready & writable) != 0 && traffic.unwritten.exchange(true, relaxed) &&
      !was_written_unseen(traffic, report.index))
    take_step(Step::nothing_written, frame, facts);
}

int note_copy(int original, int copy, const void* caller) {
  if (original != copy) note_opened(copy, caller, Listing::when_used);
  if (original != copy && traffic_of(original) && traffic_of(copy)) {
    leave_ring(copy);
    table[copy].next_copy_plus_one = next_copy(original) + 1;
    table[original].next_copy_plus_one = copy + 1;
  }
  return copy;
}

// A call that fails closes nothing.
void note_replacing(int original, int copy, const void* caller) {
  const ErrnoKept kept;
  if (original != copy && syscall(SYS_fcntl, original, F_GETFD) >= 0) note_closing(copy, caller);
}

}  // namespace

void follow_descriptors(const Report& report, FrameId frame) {
  Traffic* traffic = traffic_of(report.index);
  if (!traffic) return;
  switch (report.step) {
    case Step::slot_filled:
    case Step::evmap_io_joined: ++traffic->watchers; break;
    case Step::slot_emptied:
    case Step::slot_evicted:
    case Step::evmap_io_left: --traffic->watchers; break;
    case Step::descriptor_watched:
    case Step::descriptor_unwatched: traffic->conditions = static_cast<int>(report.value); break;
    case Step::descriptor_ready: judge_readiness(*traffic, report, frame); break;
    default: break;
  }
}

void note_read(int descriptor) {
  clear(descriptor, &Traffic::unread);
}

void note_written(int descriptor) {
  clear(descriptor, &Traffic::unwritten);
}

bool note_closing(int descriptor, const void* caller) {
  forget_flags(descriptor);
  forget_timer(descriptor);
  Traffic* traffic = traffic_of(descriptor);
  if (!channel || !traffic) return false;
  traffic->unread = traffic->unwritten = false;
  traffic->gauge = 0;
  leave_ring(descriptor);
  if (self.in_engine) {
    traffic->watchers = 0;
  } else if (traffic->watchers > 0) {
    take_step(Step::watched_closed, frame_of_call(caller), {.index = descriptor});
  }
  forget_watch(descriptor);
  return note_closed(descriptor);
}

REPLACES int fclose(FILE* stream) {
  note_closing(stream->_fileno, CALLER);
  return NEXT(fclose)(stream);
}

REPLACES int pclose(FILE* stream) {
  note_closing(stream->_fileno, CALLER);
  return NEXT(pclose)(stream);
}

REPLACES int dup(int original) noexcept {
  return note_copy(original, NEXT(dup)(original), CALLER);
}

REPLACES int dup2(int original, int copy) noexcept {
  note_replacing(original, copy, CALLER);
  return note_copy(original, NEXT(dup2)(original, copy), CALLER);
}

REPLACES int dup3(int original, int copy, int flags) noexcept {
  if ((flags & ~O_CLOEXEC) == 0) note_replacing(original, copy, CALLER);
  return note_copy(original, NEXT(dup3)(original, copy, flags), CALLER);
}

// Its third argument is a number or a pointer, and either is passed as a word.
REPLACES int fcntl(int descriptor, int command, ...) {
  va_list arguments;
  va_start(arguments, command);
  void* const argument = va_arg(arguments, void*);
  va_end(arguments);
  const int result = NEXT(fcntl)(descriptor, command, argument);
  if (command == F_SETFL) forget_flags(descriptor);
  if (command == F_SETFL || command == F_SETPIPE_SZ) note_adjusted(descriptor);
  return command == F_DUPFD || command == F_DUPFD_CLOEXEC ? note_copy(descriptor, result, CALLER)
                                                          : result;
}

REPLACES int fcntl64(int descriptor, int command, ...) __attribute__((alias("fcntl")));

}  // namespace loopscope::probe
