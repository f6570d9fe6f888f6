#include "runner/system/descriptor.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "trace/error.h"

namespace loopscope {
namespace {

// A child is given its stdin, stdout and stderr below this, so ours must not be among them.
constexpr int lowest_own_number = 3;

Pipe make_pipe(std::size_t our_end) {
  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to("make a pipe");
  Pipe pipe{{ends[our_end], "make a pipe"}, {ends[1 - our_end], "make a pipe"}};
  fcntl(pipe.ours.get(), F_SETFL, O_NONBLOCK);
  return pipe;
}

}  // namespace

Descriptor::Descriptor(int number, std::string_view purpose) : number_(number) {
  if (number >= 0 && number < lowest_own_number) {
    number_ = fcntl(number, F_DUPFD_CLOEXEC, lowest_own_number);
    ::close(number);
  }
  if (number_ < 0) fail_to(purpose);
}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

void Descriptor::read_into(std::string& bytes, std::size_t most) {
  std::array<char, 1 << 16> buffer;
  while (number_ >= 0 && most > 0) {
    const ssize_t count = read(number_, buffer.data(), std::min(buffer.size(), most));
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
    if (count <= 0) return close();
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
    most -= static_cast<std::size_t>(count);
  }
}

void Descriptor::write_from(std::string& bytes) const {
  if (bytes.empty()) return;
  const long count = write_quietly(number_, bytes);
  if (count >= 0) {
    bytes.erase(0, static_cast<std::size_t>(count));
  } else if (errno != EAGAIN && errno != EINTR) {
    bytes.clear();
  }
}

Pipe pipe_from_child() {
  Pipe pipe = make_pipe(0);
  fcntl(pipe.ours.get(), F_SETPIPE_SZ, 1 << 18);
  return pipe;
}

Pipe pipe_to_child() {
  return make_pipe(1);
}

long write_quietly(int descriptor, std::string_view bytes) {
  sigset_t broken_pipe;
  sigset_t former;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &former);
  const long count = write(descriptor, bytes.data(), bytes.size());
  const int error = errno;
  // A write that was cut short by the reader's leaving raises the signal too.
  const timespec no_time{};
  if (count != std::ssize(bytes)) sigtimedwait(&broken_pipe, nullptr, &no_time);
  pthread_sigmask(SIG_SETMASK, &former, nullptr);
  errno = error;
  return count;
}

void fail_to(std::string_view deed) {
  throw Error(fmt::format("cannot {}: {}", deed, std::strerror(errno)));
}

}  // namespace loopscope
