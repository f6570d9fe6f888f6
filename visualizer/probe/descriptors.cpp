#include "probe/descriptors.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>

#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

// Saves a busy server a system call on each read and write. A wrong entry would hide a blocking
// call from the clock, so it is used only while the clock is the system's.
constinit std::array<std::atomic<bool>, 4096> known_nonblocking{};

// By Operation.
constexpr std::array blocking_steps{Step::read_blocks, Step::write_blocks, Step::accept_blocks};
constexpr std::array resuming_steps{Step::read_resumes, Step::write_resumes, Step::accept_resumes};

}  // namespace

short conditions_of(int descriptor, short wanted) {
  const ErrnoKept kept;
  pollfd asked{descriptor, wanted};
  timespec no_time{};
  while (syscall(SYS_ppoll, &asked, 1, &no_time, nullptr, 0) < 0 && errno == EINTR) {
  }
  return asked.revents;
}

bool is_ready(int descriptor, Operation operation) {
  return conditions_of(descriptor, condition_of(operation)) != 0;
}

bool may_block(int descriptor, Operation operation) {
  if (descriptor < 0) return false;
  const bool cached = !clocks_are_ours() && descriptor < std::ssize(known_nonblocking);
  if (cached && known_nonblocking[descriptor].load(relaxed)) return false;
  const ErrnoKept kept;
  const long flags = syscall(SYS_fcntl, descriptor, F_GETFL);
  if (flags < 0) return false;
  if (cached && (flags & O_NONBLOCK) != 0) known_nonblocking[descriptor] = true;
  const int wrong_end = operation == Operation::write ? O_RDONLY : O_WRONLY;
  return (flags & O_NONBLOCK) == 0 && (flags & O_ACCMODE) != wrong_end;
}

void forget_flags(int descriptor) {
  if (descriptor >= 0 && descriptor < std::ssize(known_nonblocking)) {
    known_nonblocking[descriptor].store(false, relaxed);
  }
}

int socket_option(int descriptor, int name) {
  const ErrnoKept kept;
  int value = 0;
  socklen_t size = sizeof value;
  return getsockopt(descriptor, SOL_SOCKET, name, &value, &size) == 0 ? value : -1;
}

Time time_limit_of(int descriptor, Operation operation) {
  const ErrnoKept kept;
  timeval limit{};
  socklen_t size = sizeof limit;
  getsockopt(descriptor, SOL_SOCKET, operation == Operation::write ? SO_SNDTIMEO : SO_RCVTIMEO,
             &limit, &size);
  const Time length = to_time(limit);
  return length > 0 ? length : -1;
}

bool is_terminal_with_time_limit(int descriptor) {
  const ErrnoKept kept;
  termios modes{};
  return tcgetattr(descriptor, &modes) == 0 && (modes.c_lflag & ICANON) == 0 &&
         modes.c_cc[VMIN] == 0;
}

int unread_bytes(int descriptor) {
  const ErrnoKept kept;
  int count = 0;
  return syscall(SYS_ioctl, descriptor, FIONREAD, &count) == 0 ? count : -1;
}

BlockingSteps::BlockingSteps(Operation operation, IoFunction function, int descriptor,
                             const void* caller, std::size_t unwritten)
    : operation_(operation), descriptor_(descriptor), frame_(frame_of_call(caller)) {
  const auto value = operation == Operation::write ? static_cast<std::int64_t>(unwritten) : 0;
  touch(descriptor);
  observe(Observed::blocks_in, -1, static_cast<std::uint32_t>(function));
  announce_wait(blocking_steps[static_cast<std::size_t>(operation)], frame_, {value, descriptor},
                -1);
}

void BlockingSteps::resume(long result) const {
  take_step(resuming_steps[static_cast<std::size_t>(operation_)], frame_, {result, descriptor_});
}

}  // namespace loopscope::probe
