// The helpers that both versions offer in evutil.c. They exist to
// hide differences between systems, so on Linux they are thin.
#include <fcntl.h>
#include <sys/socket.h>

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#pragma GCC visibility push(default)
extern "C" {

// Two connected sockets: what goes into one comes out of the other.
int evutil_socketpair(int family, int type, int protocol,
                      int pair[2]) {
  return socketpair(family, type, protocol, pair);
}

// Makes reads and writes fail with EAGAIN instead of waiting. One
// call that waits would hold up every other event of the loop.
int evutil_make_socket_nonblocking(int fd) {
  const int flags = fcntl(fd, F_GETFL);
  if (flags == -1) return -1;
  return fcntl(fd, F_SETFL, flags | O_NONBLOCK);
}

// Reads a 64-bit number.
std::int64_t evutil_strtoll(const char* text, char** end,
                            int radix) {
  return std::strtoll(text, end, radix);
}

// As vsnprintf, except that an empty buffer gives 0.
int evutil_vsnprintf(char* buffer, std::size_t size,
                     const char* format, va_list arguments) {
  if (size == 0) return 0;
  return std::vsnprintf(buffer, size, format, arguments);
}

// The same, with the arguments written out.
int evutil_snprintf(char* buffer, std::size_t size,
                    const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length =
      evutil_vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

}  // extern "C"
#pragma GCC visibility pop
