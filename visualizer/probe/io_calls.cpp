// Reading, writing and accepting. A call that has to wait is two steps: it blocks, and it resumes.
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/listening_socket.h"
#include "probe/output.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/timers.h"
#include "probe/traffic.h"
#include "probe/waiting.h"

// What a fortified program calls.
extern "C" ssize_t __read_chk(int descriptor, void* data, std::size_t size, std::size_t room);

namespace loopscope::probe {
namespace {

// Saves a busy server a system call on each read and write. A wrong entry would hide a blocking
// call from the clock, so it is used only while the clock is the system's.
constinit std::array<std::atomic<bool>, 4096> known_nonblocking{};

bool may_block(int descriptor) {
  if (!channel || descriptor < 0) return false;
  const bool cached = !clocks_are_ours() && descriptor < std::ssize(known_nonblocking);
  if (cached && known_nonblocking[descriptor].load(std::memory_order_relaxed)) return false;
  const ErrnoKept kept;
  const long flags = syscall(SYS_fcntl, descriptor, F_GETFL);
  if (flags < 0) return false;
  if (cached && (flags & O_NONBLOCK) != 0) known_nonblocking[descriptor] = true;
  return (flags & O_NONBLOCK) == 0;
}

bool is_ready(int descriptor, short condition) {
  const ErrnoKept kept;
  pollfd wanted{descriptor, condition};
  int ready = 0;
  do ready = NEXT(poll)(&wanted, 1, 0);
  while (ready < 0 && errno == EINTR);
  return ready != 0;
}

// Returns false, with errno set, if a signal or the socket's own time limit ends the wait.
bool await(int descriptor, short condition) {
  timeval limit{};
  socklen_t size = sizeof limit;
  getsockopt(descriptor, SOL_SOCKET, condition == POLLIN ? SO_RCVTIMEO : SO_SNDTIMEO, &limit,
             &size);
  const Time length = limit.tv_sec * million + limit.tv_usec;
  pollfd wanted{descriptor, condition};
  const auto attempt = [&] { return is_ready(descriptor, condition); };
  const Woke woke = wait_for(
      {.attempt = Attempt(attempt),
       .descriptors = {&wanted, 1},
       .deadline = length > 0 ? time_after(length) : never,
       .on_signal = length > 0 ? OnSignal::interrupt : OnSignal::interrupt_unless_restarting});
  if (woke != Woke::ready) errno = woke == Woke::interrupted ? EINTR : EAGAIN;
  return woke == Woke::ready;
}

struct Steps {
  Step blocks;
  Step resumes;
};
constexpr Steps reading{Step::read_blocks, Step::read_resumes};
constexpr Steps accepting{Step::accept_blocks, Step::accept_resumes};

auto take_from(int descriptor, Steps steps, const void* caller, auto take) -> decltype(take()) {
  const auto call = [&] {
    const auto taken = take();
    if (taken > 0) note_read(descriptor);
    return taken;
  };
  if (!may_block(descriptor) || is_ready(descriptor, POLLIN)) return call();
  const FrameId frame = frame_of_call(caller);
  announce_wait(steps.blocks, frame, {.index = descriptor}, -1);
  self.about_to_wait = clocks_are_ours();
  const auto result = !clocks_are_ours() || await(descriptor, POLLIN) ? call() : -1;
  take_step(steps.resumes, frame, {result < 0 ? -errno : result, descriptor});
  return result;
}

ssize_t receive(int descriptor, int flags, const void* caller, auto call) {
  return (flags & MSG_DONTWAIT) != 0 ? call() : take_from(descriptor, reading, caller, call);
}

// stdio reads inside libc, out of our sight. So wait here, if its buffer is empty, for as long as
// it would. `call` returns how many bytes it got.
void read_stream(FILE* stream, const void* caller, auto call) {
  if (stream->_IO_read_ptr < stream->_IO_read_end || feof(stream) != 0) {
    if (call() > 0) note_read(fileno(stream));
  } else {
    take_from(fileno(stream), reading, caller, call);
  }
}

// A blocking write returns only once all is written. `put` writes what it can without blocking.
ssize_t write_all(int descriptor, std::size_t size, const void* caller, auto put) {
  FrameId frame = 0;
  bool blocked = false;
  std::size_t done = 0;
  do {
    const ssize_t count = put(done);
    if (count >= 0) {
      note_written(descriptor);
      done += static_cast<std::size_t>(count);
      continue;
    }
    if (errno != EAGAIN) break;
    if (!blocked) {
      blocked = true;
      frame = frame_of_call(caller);
      announce_wait(Step::write_blocks, frame, {static_cast<Time>(size - done), descriptor}, -1);
    }
    if (!await(descriptor, POLLOUT)) break;
  } while (done < size);
  const ssize_t result = done > 0 ? static_cast<ssize_t>(done) : -1;
  if (blocked) take_step(Step::write_resumes, frame, {result < 0 ? -errno : result, descriptor});
  return result;
}

ssize_t send_all(int socket, const char* data, std::size_t size, int flags, const void* caller) {
  return write_all(socket, size, caller, [&](std::size_t done) {
    return NEXT(send)(socket, data + done, size - done, flags | MSG_DONTWAIT);
  });
}

// A pipe that is writable at all has room for PIPE_BUF bytes.
ssize_t fill_pipe(int pipe, const char* data, std::size_t size, const void* caller) {
  return write_all(pipe, size, caller, [&](std::size_t done) -> ssize_t {
    if (!is_ready(pipe, POLLOUT)) return fail_with(EAGAIN);
    return NEXT(write)(pipe, data + done, std::min<std::size_t>(size - done, PIPE_BUF));
  });
}

}  // namespace

REPLACES ssize_t read(int descriptor, void* data, std::size_t size) {
  const auto call = [&] { return NEXT(read)(descriptor, data, size); };
  return size == 0 ? call() : take_from(descriptor, reading, CALLER, call);
}

REPLACES ssize_t __read_chk(int descriptor, void* data, std::size_t size, std::size_t room) {
  return take_from(descriptor, reading, CALLER,
                   [&] { return NEXT(__read_chk)(descriptor, data, size, room); });
}

REPLACES ssize_t readv(int descriptor, const iovec* parts, int count) {
  return take_from(descriptor, reading, CALLER,
                   [&] { return NEXT(readv)(descriptor, parts, count); });
}

REPLACES ssize_t recv(int socket, void* data, std::size_t size, int flags) {
  return receive(socket, flags, CALLER, [&] { return NEXT(recv)(socket, data, size, flags); });
}

REPLACES ssize_t recvfrom(int socket, void* data, std::size_t size, int flags, sockaddr* from,
                          socklen_t* from_size) {
  return receive(socket, flags, CALLER,
                 [&] { return NEXT(recvfrom)(socket, data, size, flags, from, from_size); });
}

REPLACES ssize_t recvmsg(int socket, msghdr* message, int flags) {
  return receive(socket, flags, CALLER, [&] { return NEXT(recvmsg)(socket, message, flags); });
}

REPLACES char* fgets(char* line, int room, FILE* stream) {
  char* result = nullptr;
  read_stream(stream, CALLER, [&] {
    result = NEXT(fgets)(line, room, stream);
    return result ? static_cast<ssize_t>(std::strlen(result)) : 0;
  });
  return result;
}

REPLACES ssize_t getline(char** line, std::size_t* room, FILE* stream) {
  ssize_t result = -1;
  read_stream(stream, CALLER, [&] {
    result = NEXT(getline)(line, room, stream);
    return std::max<ssize_t>(result, 0);
  });
  return result;
}

REPLACES int getchar() {
  int result = EOF;
  read_stream(stdin, CALLER, [&] {
    result = NEXT(getchar)();
    return result == EOF ? 0 : 1;
  });
  return result;
}

REPLACES int accept(int socket, sockaddr* peer, socklen_t* size) {
  return take_from(socket, accepting, CALLER, [&] { return NEXT(accept)(socket, peer, size); });
}

REPLACES int accept4(int socket, sockaddr* peer, socklen_t* size, int flags) {
  return take_from(socket, accepting, CALLER,
                   [&] { return NEXT(accept4)(socket, peer, size, flags); });
}

REPLACES ssize_t write(int descriptor, const void* data, std::size_t size) {
  const auto* bytes = static_cast<const char*>(data);
  struct stat status{};
  if (size > 0 && may_block(descriptor) && fstat(descriptor, &status) == 0) {
    if (S_ISSOCK(status.st_mode)) return send_all(descriptor, bytes, size, 0, CALLER);
    const bool is_ours =
        status.st_ino == channel->output[0].inode || status.st_ino == channel->output[1].inode;
    if (S_ISFIFO(status.st_mode) && !is_ours) return fill_pipe(descriptor, bytes, size, CALLER);
  }
  const ssize_t result = NEXT(write)(descriptor, data, size);
  if (result > 0) note_written(descriptor);
  after_write(descriptor, CALLER);
  return result;
}

REPLACES ssize_t writev(int descriptor, const iovec* parts, int count) {
  const ssize_t result = NEXT(writev)(descriptor, parts, count);
  if (result > 0) note_written(descriptor);
  after_write(descriptor, CALLER);
  return result;
}

REPLACES ssize_t send(int socket, const void* data, std::size_t size, int flags) {
  if (size == 0 || (flags & MSG_DONTWAIT) != 0 || !may_block(socket)) {
    const ssize_t result = NEXT(send)(socket, data, size, flags);
    if (result > 0) note_written(socket);
    return result;
  }
  return send_all(socket, static_cast<const char*>(data), size, flags, CALLER);
}

REPLACES int close(int descriptor) {
  note_closing(descriptor, CALLER);
  if (descriptor >= 0 && descriptor < std::ssize(known_nonblocking)) {
    known_nonblocking[descriptor].store(false, std::memory_order_relaxed);
  }
  forget_listener(descriptor);
  forget_timer(descriptor);
  return NEXT(close)(descriptor);
}

}  // namespace loopscope::probe
