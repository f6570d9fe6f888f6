#include "probe/transfer.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/uio.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <utility>

#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/io_steps.h"
#include "probe/output.h"
#include "probe/outside.h"
#include "probe/own_work.h"
#include "probe/sleepers.h"
#include "probe/survey.h"
#include "probe/timers.h"
#include "probe/traffic.h"
#include "probe/turns.h"
#include "probe/waiting.h"

namespace loopscope::probe {
namespace {

// A result as the kernel gives it: minus errno for a failure.
using Result = long;

Result result_of_call(ssize_t returned) {
  return returned < 0 ? -errno : returned;
}

// Nothing for a message that the kernel will refuse.
std::optional<std::size_t> size_of(const msghdr* message) {
  if (!is_readable(message) || message->msg_iovlen > IOV_MAX) return std::nullopt;
  if (!is_readable(message->msg_iov, message->msg_iovlen)) return std::nullopt;
  std::size_t size = 0;
  for (const iovec& part : std::span(message->msg_iov, message->msg_iovlen)) {
    if (part.iov_len > INT_MAX) return std::nullopt;
    size += part.iov_len;
  }
  return size;
}

// What is left of the part in which byte `done` lies.
iovec rest_of_part(const msghdr& message, std::size_t done) {
  const iovec* part = message.msg_iov;
  for (; done >= part->iov_len; ++part) done -= part->iov_len;
  return {static_cast<char*>(part->iov_base) + done, part->iov_len - done};
}

bool is_unnamed_pipe(int descriptor) {
  struct statfs system{};
  return fstatfs(descriptor, &system) == 0 && system.f_type == PIPEFS_MAGIC;
}

int open_without_blocking(int pipe) {
  constexpr std::string_view folder = "/proc/self/fd/";
  std::array<char, 32> path{};
  std::to_chars(std::ranges::copy(folder, path.data()).out, &path.back(), pipe);
  return static_cast<int>(
      syscall(SYS_openat, AT_FDCWD, path.data(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
}

// accept takes a number before it waits.
bool has_free_number(int descriptor) {
  rlimit most{};
  getrlimit(RLIMIT_NOFILE, &most);
  if (syscall(SYS_fcntl, most.rlim_cur - 1, F_GETFD) < 0 && most.rlim_cur > 0) return true;
  const long copy = syscall(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, 0);
  return copy >= 0 && syscall(SYS_close, copy) == 0;
}

// A call on a descriptor without O_NONBLOCK.
class BlockingCall {
 public:
  BlockingCall(const Transfer& transfer, FunctionRef<ssize_t> call)
      : transfer_(transfer), descriptor_(transfer.descriptor), call_(call) {}

  Result run() {
    if (transfer_.form == Form::file || transfer_.form == Form::socket) {
      const auto size = size_of(transfer_.message);
      if (!size || (*size == 0 && transfer_.form == Form::file)) return as_it_stands();
      size_ = *size;
    }
    if (transfer_.operation == Operation::accept) return accept();
    return transfer_.operation == Operation::write ? put() : take();
  }

  // If it had to wait.
  [[nodiscard]] const std::optional<BlockingSteps>& steps() const { return steps_; }

 private:
  Result accept() {
    const bool blocks = !is_ready(descriptor_, Operation::accept) &&
                        socket_option(descriptor_, SO_ACCEPTCONN) == 1 &&
                        has_free_number(descriptor_);
    return blocks ? when_ready() : as_it_stands();
  }

  Result take() {
    if ((transfer_.flags & (MSG_OOB | MSG_ERRQUEUE)) != 0) return as_it_stands();
    if ((transfer_.flags & MSG_WAITALL) != 0 && size_ > 0 &&
        socket_option(descriptor_, SO_TYPE) == SOCK_STREAM) {
      return take_all();
    }
    if (is_ready(descriptor_, Operation::read)) return as_it_stands();
    const Result peeked = peek();
    if (peeked == -ENOTSOCK) return transfer_.form == Form::socket ? peeked : take_from_file();
    if (peeked == -EAGAIN || (peeked > 0 && is_below_low_water())) return when_ready();
    // An error that came just now is given only once.
    return peeked < 0 && transfer_.form != Form::stream ? peeked : as_it_stands();
  }

  Result take_from_file() {
    if (transfer_.form == Form::file) {
      const Result result = result_of_call(NEXT(preadv2)(
          descriptor_, transfer_.message->msg_iov, parts(*transfer_.message), -1, RWF_NOWAIT));
      if (result == -EAGAIN) return when_ready();
      if (result >= 0) return result;
      if (result != -EOPNOTSUPP) return as_it_stands();
    }
    // The kernel has no way to try this kind of file without blocking.
    if (is_timer(descriptor_)) return size_ < sizeof(std::uint64_t) ? as_it_stands() : when_ready();
    if (is_unnamed_pipe(descriptor_)) return when_ready();
    if (!is_terminal_with_time_limit(descriptor_) && isatty(descriptor_) == 1) announce();
    return as_it_stands();
  }

  Result take_all() {
    const auto is_all_here = [this] {
      return std::cmp_greater_equal(unread_bytes(descriptor_), size_) ||
             conditions_of(descriptor_, POLLRDHUP) != 0;
    };
    if (is_all_here() || socket_option(descriptor_, SO_ACCEPTCONN) == 1) return as_it_stands();
    if (!clocks_are_ours()) return when_ready();
    if ((transfer_.flags & MSG_PEEK) == 0) return in_pieces([this] { return receive_piece(); });
    // Of the streams, only TCP waits for more to look at.
    if (socket_option(descriptor_, SO_DOMAIN) == AF_UNIX) return when_ready();
    announce();
    const Result failure = await(Attempt(is_all_here));
    if (failure == 0) return as_it_stands();
    return unread_bytes(descriptor_) > 0 ? receive_piece() : failure;
  }

  Result put() {
    struct stat status{};
    if (transfer_.form == Form::unknown || fstat(descriptor_, &status) != 0) return as_it_stands();
    if (S_ISSOCK(status.st_mode)) return in_pieces([this] { return send_piece(); });
    const bool is_pipe = S_ISFIFO(status.st_mode) && transfer_.form == Form::file;
    // One that is writable at all has room for PIPE_BUF bytes.
    if (!is_pipe || is_output_pipe(status.st_ino) ||
        (size_ <= PIPE_BUF && is_ready(descriptor_, Operation::write))) {
      return as_it_stands();
    }
    return in_pieces([this] { return fill_pipe(); });
  }

  // `move` moves what it can without blocking. The call returns only once all has been moved.
  Result in_pieces(auto move) {
    Result latest = move();
    const bool is_refused = latest == -EINVAL || latest == -EMSGSIZE || latest == -EFAULT;
    if (is_refused && !was_made_) return as_it_stands();
    for (;;) {
      if (latest > 0) {
        done_ += static_cast<std::size_t>(latest);
        if (done_ >= size_ || was_made_) break;
        latest = move();
        continue;
      }
      if (latest != -EAGAIN) break;
      announce();
      if (done_ == 0 && !clocks_are_ours()) return as_it_stands();
      const auto attempt = [&] {
        if (!is_ready(descriptor_, transfer_.operation)) return false;
        latest = move();
        return latest != -EAGAIN;
      };
      if (const Result failure = await(Attempt(attempt))) {
        latest = failure;
        break;
      }
    }
    return done_ > 0 ? static_cast<Result>(done_) : latest;
  }

  // After the first piece an error is left for the next call to get, as the kernel leaves it.
  Result move_on_socket(auto move, int flags) {
    if (done_ == 0) return result_of_call(move(descriptor_, transfer_.message, flags));
    if ((conditions_of(descriptor_, 0) & POLLERR) != 0 &&
        (transfer_.operation == Operation::write || unread_bytes(descriptor_) <= 0)) {
      return -EPIPE;
    }
    iovec rest = rest_of_part(*transfer_.message, done_);
    msghdr piece{.msg_iov = &rest, .msg_iovlen = 1};
    return result_of_call(move(descriptor_, &piece, flags | MSG_NOSIGNAL));
  }

  Result send_piece() { return move_on_socket(NEXT(sendmsg), transfer_.flags | MSG_DONTWAIT); }
  Result receive_piece() { return move_on_socket(NEXT(recvmsg), transfer_.flags | MSG_DONTWAIT); }

  Result fill_pipe() {
    iovec rest = rest_of_part(*transfer_.message, done_);
    const msghdr piece =
        done_ == 0 ? *transfer_.message : msghdr{.msg_iov = &rest, .msg_iovlen = 1};
    const Result result =
        result_of_call(NEXT(pwritev2)(descriptor_, piece.msg_iov, parts(piece), -1, RWF_NOWAIT));
    if (result != -EOPNOTSUPP) return result;

    // A named pipe cannot be tried so, nor can any before Linux 6.4. It can be opened again, but
    // that takes a descriptor for a moment, so on the system's clock the kernel does the waiting.
    if (!clocks_are_ours()) {
      const long size = syscall(SYS_fcntl, descriptor_, F_GETPIPE_SZ);
      return std::cmp_less(size - unread_bytes(descriptor_), size_) ? -EAGAIN : as_it_stands();
    }
    const int again = open_without_blocking(descriptor_);
    const Result written =
        result_of_call(NEXT(writev)(again >= 0 ? again : descriptor_, piece.msg_iov, parts(piece)));
    if (again >= 0) syscall(SYS_close, again);
    return written;
  }

  [[nodiscard]] Result peek() const {
    char byte = 0;
    return result_of_call(NEXT(recv)(descriptor_, &byte, 1, MSG_PEEK | MSG_DONTWAIT));
  }

  [[nodiscard]] bool is_below_low_water() const {
    return std::cmp_less(unread_bytes(descriptor_), size_) &&
           !is_ready(descriptor_, Operation::read);
  }

  // For a call that the kernel has said would block.
  Result when_ready() {
    announce();
    if (!clocks_are_ours()) return as_it_stands();
    const auto attempt = [this] { return is_ready(descriptor_, transfer_.operation); };
    const Result failure = await(Attempt(attempt));
    if (failure == 0) return as_it_stands();
    return transfer_.form == Form::socket && unread_bytes(descriptor_) > 0 ? receive_piece()
                                                                           : failure;
  }

  // Returns 0, or the failure by which a signal or the socket's own time limit ends the wait.
  Result await(Attempt attempt) {
    if (!deadline_) deadline_ = time_after(time_limit_of(descriptor_, transfer_.operation));
    pollfd wanted{descriptor_, condition_of(transfer_.operation)};
    const bool may_restart = *deadline_ == never && done_ == 0;
    const Woke woke = wait_for(
        {.attempt = attempt,
         .descriptors = {&wanted, 1},
         .deadline = *deadline_,
         .on_signal = may_restart ? OnSignal::interrupt_unless_restarting : OnSignal::interrupt,
         .patient = true});
    if (woke == Woke::ready) return 0;
    return woke == Woke::interrupted ? -EINTR : -EAGAIN;
  }

  void announce() {
    if (!steps_)
      steps_.emplace(transfer_.operation, transfer_.function, descriptor_, transfer_.caller,
                     size_ - done_);
  }

  Result as_it_stands() {
    was_made_ = true;
    if (!steps_) return result_of_call(call_());
    self.about_to_wait = false;
    blocking_is_announced = true;
    const auto withdraw = [] { blocking_is_announced = false; };
    const OnLeaving leaving(withdraw);
    return result_of_call(call_());
  }

  static int parts(const msghdr& message) { return static_cast<int>(message.msg_iovlen); }

  const Transfer& transfer_;
  int descriptor_;
  FunctionRef<ssize_t> call_;
  std::size_t size_ = 0;
  std::size_t done_ = 0;
  bool was_made_ = false;  // as it stands
  std::optional<Time> deadline_;
  std::optional<BlockingSteps> steps_;
};

// A call that has moved bytes has shown that its message can be read.
std::int64_t bytes_asked(const Transfer& transfer, Result result) {
  if (!transfer.message) return -1;
  if (result <= 0) {
    const std::optional<std::size_t> size = size_of(transfer.message);
    return size ? static_cast<std::int64_t>(*size) : -1;
  }
  std::size_t size = 0;
  for (const iovec& part : std::span(transfer.message->msg_iov, transfer.message->msg_iovlen))
    size += std::min<std::size_t>(part.iov_len, INT_MAX);
  return static_cast<std::int64_t>(size);
}

void report_transfer(const Transfer& transfer, Result result,
                     const std::optional<BlockingSteps>& steps) {
  if (!channel) return;
  const bool peeks = transfer.operation == Operation::read && (transfer.flags & MSG_PEEK) != 0;
  const IoCall call{
      peeks ? IoFunction::peek : transfer.function,
      static_cast<std::int32_t>(std::min<std::int64_t>(bytes_asked(transfer, result), INT_MAX)),
      static_cast<std::int32_t>(std::min<Result>(result, INT_MAX))};
  if (transfer.operation == Operation::accept) note_accepted(call.result, transfer.caller);
  if (!steps) return report_io_call(transfer.descriptor, call, transfer.caller);
  observe_io_call(transfer.descriptor, call);
  steps->resume(result);
}

Result make_call(const Transfer& transfer, auto call) {
  Channel* const shared = channel;
  if (!shared || transfer.operation != Operation::write) return call();
  OpenWrite& slot = shared->writes[own_number() % shared->writes.size()];
  slot = {number_of(transfer.caller),
          self.top,
          transfer.descriptor,
          own_number(),
          static_cast<std::uint8_t>(transfer.function),
          is_in_executable(number_of(transfer.caller))};
  const Result result = call();
  if (shared == channel) slot.caller = 0;
  return result;
}

// A program that tries again and again may be waiting for a timer, a client or another thread.
void note_vain_call() {
  if (!time_is_virtual() || self.in_engine || !spend(Effort::empty_wait)) return;
  act_while_busy(true);
  offer_turn();
}

}  // namespace

ssize_t carry_out(const Transfer& transfer, FunctionRef<ssize_t> call) {
  if (!channel && !clocks_are_ours()) return call();
  const int former_error = errno;
  const int descriptor = transfer.descriptor;
  end_own_work();
  if (transfer.operation == Operation::read) fire_if_timer(descriptor);
  const bool blocking =
      (transfer.flags & MSG_DONTWAIT) == 0 && may_block(descriptor, transfer.operation);
  if (transfer.operation == Operation::write) before_write(descriptor);
  BlockingCall blocking_call(transfer, call);
  const Result result =
      make_call(transfer, [&] { return blocking ? blocking_call.run() : result_of_call(call()); });
  report_transfer(transfer, result, blocking_call.steps());

  if (transfer.operation == Operation::write) {
    if (result > 0) note_written(descriptor);
    after_write(descriptor, transfer.caller);
  } else if (result > 0) {
    note_read(descriptor);
  }
  if (result == -EAGAIN && !blocking) note_vain_call();
  if (!self.in_engine) {
    if (result <= 0) begin_turn();
    begin_own_work();
  }
  errno = result < 0 ? static_cast<int>(-result) : former_error;
  return result < 0 ? -1 : result;
}

}  // namespace loopscope::probe
