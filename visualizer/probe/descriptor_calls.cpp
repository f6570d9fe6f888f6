// The program's ways of making, connecting, adjusting and closing descriptors.
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>

#include <cstdarg>

#include "probe/descriptors.h"
#include "probe/io_steps.h"
#include "probe/listening_socket.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/traffic.h"

namespace loopscope::probe {
namespace {

int note_ends(int result, const int* ends, const void* caller) {
  if (result == 0) note_pair(ends[0], ends[1], caller);
  return result;
}

mode_t mode_among(va_list arguments, int flags) {
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  return has_mode ? va_arg(arguments, mode_t) : 0;
}

}  // namespace

REPLACES int socket(int domain, int type, int protocol) noexcept {
  return note_opened(NEXT(socket)(domain, type, protocol), CALLER, Listing::at_once);
}

REPLACES int socketpair(int domain, int type, int protocol, int ends[2]) noexcept {
  return note_ends(NEXT(socketpair)(domain, type, protocol, ends), ends, CALLER);
}

REPLACES int pipe(int ends[2]) noexcept {
  return note_ends(NEXT(pipe)(ends), ends, CALLER);
}

REPLACES int pipe2(int ends[2], int flags) noexcept {
  return note_ends(NEXT(pipe2)(ends, flags), ends, CALLER);
}

REPLACES int eventfd(unsigned count, int flags) noexcept {
  return note_opened(NEXT(eventfd)(count, flags), CALLER, Listing::at_once);
}

REPLACES int epoll_create(int size) noexcept {
  return note_opened(NEXT(epoll_create)(size), CALLER, Listing::when_used);
}

REPLACES int epoll_create1(int flags) noexcept {
  return note_opened(NEXT(epoll_create1)(flags), CALLER, Listing::when_used);
}

REPLACES int signalfd(int former, const sigset_t* signals, int flags) noexcept {
  const int result = NEXT(signalfd)(former, signals, flags);
  return former >= 0 ? result : note_opened(result, CALLER, Listing::when_used);
}

REPLACES int open(const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = mode_among(arguments, flags);
  va_end(arguments);
  return note_opened(NEXT(open)(path, flags, mode), CALLER, Listing::when_used);
}

REPLACES int open64(const char* path, int flags, ...) __attribute__((alias("open")));

REPLACES int openat(int folder, const char* path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = mode_among(arguments, flags);
  va_end(arguments);
  return note_opened(NEXT(openat)(folder, path, flags, mode), CALLER, Listing::when_used);
}

REPLACES int openat64(int folder, const char* path, int flags, ...)
    __attribute__((alias("openat")));

// Without O_NONBLOCK, TCP always waits for the far end's answer.
REPLACES int connect(int socket, const sockaddr* address, socklen_t size) {
  if (!channel) return NEXT(connect)(socket, address, size);
  if (!is_engines_call(CALLER) && may_block(socket, Operation::write) &&
      socket_option(socket, SO_PROTOCOL) == IPPROTO_TCP && touch(socket)) {
    take_step(Step::thread_blocks, frame_of_io_call(CALLER),
              {socket, static_cast<int>(Blocker::connect)});
  }
  const int result = NEXT(connect)(socket, address, size);
  const IoCall call = call_with(IoFunction::connect, -1, result);
  if (result == 0 || errno == EINPROGRESS) note_connected(socket);
  report_io_call(socket, call, CALLER);
  return result;
}

REPLACES int shutdown(int socket, int how) noexcept {
  const int result = NEXT(shutdown)(socket, how);
  report_io_call(socket, call_with(IoFunction::shutdown, how, result), CALLER);
  return result;
}

REPLACES int setsockopt(int socket, int level, int name, const void* value,
                        socklen_t size) noexcept {
  const int result = NEXT(setsockopt)(socket, level, name, value, size);
  note_adjusted(socket);
  return result;
}

// Its third argument is a number or a pointer, and either is passed as a word.
REPLACES int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list arguments;
  va_start(arguments, request);
  void* const argument = va_arg(arguments, void*);
  va_end(arguments);
  const int result = NEXT(ioctl)(descriptor, request, argument);
  if (request == FIONBIO) {
    forget_flags(descriptor);
    note_adjusted(descriptor);
  }
  return result;
}

// A program may close every number that it could have. Only those that it ever had are steps.
REPLACES int close(int descriptor) {
  if (channel && !is_engines_call(CALLER)) touch(descriptor);
  const bool was_known = note_closing(descriptor, CALLER);
  forget_listener(descriptor);
  const int result = NEXT(close)(descriptor);
  if (was_known) report_io_call(descriptor, call_with(IoFunction::close, -1, result), CALLER);
  return result;
}

}  // namespace loopscope::probe
