// The helpers that both versions have in evutil.c. They hide the
// differences between systems, so on Linux they do very little.
#include <fcntl.h>
#include <sys/socket.h>

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#pragma GCC visibility push(default)
extern "C" {

// Creates two connected sockets. Returns 0 or -1.
int evutil_socketpair(int family, int type, int protocol,
                      int pair[2]) {
  return socketpair(family, type, protocol, pair);
}

// Makes reads and writes fail with EAGAIN instead of blocking.
// Returns 0 or -1. One call that blocks would delay every other
// event of the loop.
int evutil_make_socket_nonblocking(int fd) {
  const int flags = fcntl(fd, F_GETFL);
  if (flags == -1) return -1;
  return fcntl(fd, F_SETFL, flags | O_NONBLOCK);
}

// Returns the 64-bit number that the text begins with.
std::int64_t evutil_strtoll(const char* text, char** end,
                            int radix) {
  return std::strtoll(text, end, radix);
}

// Like vsnprintf, but returns 0 if `size` is 0.
int evutil_vsnprintf(char* buffer, std::size_t size,
                     const char* format, va_list arguments) {
  if (size == 0) return 0;
  return std::vsnprintf(buffer, size, format, arguments);
}

// Like snprintf, but returns 0 if `size` is 0.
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
