#include "probe/traffic.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cstdio>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

constexpr int readable = 0x02 | 0x80;  // EV_READ | EV_CLOSED
constexpr int writable = 0x04;         // EV_WRITE

// Each has a cache line to itself, since a server's threads serve neighbouring numbers.
struct alignas(64) Traffic {
  std::atomic<int> watchers{0};
  std::atomic<int> conditions{0};
  std::atomic<int> twin_plus_one{0};   // a copy of it, made by dup
  std::atomic<bool> unread{false};     // it was found readable, and no data has come since
  std::atomic<bool> unwritten{false};  // it was found writable, and no data has gone since
};
constinit std::array<Traffic, 1 << 16> table{};

Traffic* traffic_of(int descriptor) {
  return descriptor >= 0 && descriptor < std::ssize(table) ? &table[descriptor] : nullptr;
}

void clear(int descriptor, std::atomic<bool> Traffic::* flag) {
  Traffic* traffic = traffic_of(descriptor);
  if (!traffic) return;
  (traffic->*flag).store(false, relaxed);
  if (Traffic* twin = traffic_of(traffic->twin_plus_one.load(relaxed) - 1))
    (twin->*flag).store(false, relaxed);
}

// The kernel is asked, since stdio and others read out of our sight.
bool is_at_end(int descriptor) {
  const ErrnoKept kept;
  int waiting = 0;
  const bool counted = syscall(SYS_ioctl, descriptor, FIONREAD, &waiting) == 0;
  if (waiting > 0) return false;
  struct stat status{};
  if (counted && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) return true;
  pollfd asked{descriptor, POLLRDHUP};
  return NEXT(poll)(&asked, 1, 0) > 0 && (asked.revents & (POLLRDHUP | POLLHUP)) != 0;
}

void judge_readiness(Traffic& traffic, const Report& report, FrameId frame) {
  const auto ready = report.value & traffic.conditions.load(relaxed);
  const Facts facts{.index = report.index, .base = number_of(report.base)};
  if ((ready & readable) != 0 && traffic.unread.exchange(true, relaxed) && is_at_end(report.index))
    take_step(Step::still_at_end, frame, facts);
  if ((ready & writable) != 0 && traffic.unwritten.exchange(true, relaxed))
    take_step(Step::nothing_written, frame, facts);
}

int note_copy(int original, int copy) {
  if (original != copy && traffic_of(original) && traffic_of(copy)) {
    table[original].twin_plus_one = copy + 1;
    table[copy].twin_plus_one = original + 1;
  }
  return copy;
}

auto sent(int descriptor, auto result) {
  if (result > 0) note_written(descriptor);
  return result;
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

void note_closing(int descriptor, const void* caller) {
  Traffic* traffic = traffic_of(descriptor);
  if (!channel || !traffic) return;
  traffic->unread = traffic->unwritten = false;
  if (Traffic* twin = traffic_of(traffic->twin_plus_one.exchange(0) - 1)) twin->twin_plus_one = 0;
  if (self.in_engine) {
    traffic->watchers = 0;
  } else if (traffic->watchers > 0) {
    take_step(Step::watched_closed, frame_of_call(caller), {.index = descriptor});
  }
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
  return note_copy(original, NEXT(dup)(original));
}

REPLACES int dup2(int original, int copy) noexcept {
  if (original != copy) note_closing(copy, CALLER);
  return note_copy(original, NEXT(dup2)(original, copy));
}

REPLACES int dup3(int original, int copy, int flags) noexcept {
  if (original != copy) note_closing(copy, CALLER);
  return note_copy(original, NEXT(dup3)(original, copy, flags));
}

// The ways of writing that io_calls.cpp has no other reason to stand in for.

REPLACES ssize_t sendto(int socket, const void* data, std::size_t size, int flags,
                        const sockaddr* to, socklen_t to_size) {
  return sent(socket, NEXT(sendto)(socket, data, size, flags, to, to_size));
}

REPLACES ssize_t sendmsg(int socket, const msghdr* message, int flags) {
  return sent(socket, NEXT(sendmsg)(socket, message, flags));
}

REPLACES int sendmmsg(int socket, mmsghdr* messages, unsigned count, int flags) {
  return sent(socket, NEXT(sendmmsg)(socket, messages, count, flags));
}

REPLACES ssize_t sendfile(int to, int from, off_t* offset, std::size_t size) noexcept {
  return sent(to, NEXT(sendfile)(to, from, offset, size));
}

REPLACES ssize_t sendfile64(int to, int from, off64_t* offset, std::size_t size) noexcept {
  return sent(to, NEXT(sendfile64)(to, from, offset, size));
}

REPLACES ssize_t splice(int from, off64_t* from_offset, int to, off64_t* to_offset,
                        std::size_t size, unsigned flags) {
  return sent(to, NEXT(splice)(from, from_offset, to, to_offset, size, flags));
}

REPLACES int eventfd_write(int descriptor, eventfd_t amount) {
  note_written(descriptor);
  return NEXT(eventfd_write)(descriptor, amount);
}

}  // namespace loopscope::probe
