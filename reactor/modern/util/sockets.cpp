// The socket helpers that 2.1 adds to those of 1.4 (evutil.c).
#include <event2/util.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

namespace {

// Turns on one option of a socket.
int enable(int fd, int level, int option) {
  const int on = 1;
  return setsockopt(fd, level, option, &on, sizeof on);
}

}  // namespace

// Otherwise a program that this one starts keeps the socket open.
int evutil_make_socket_closeonexec(int fd) {
  const int flags = fcntl(fd, F_GETFD);
  if (flags == -1) return -1;
  return fcntl(fd, F_SETFD, flags | FD_CLOEXEC);
}

// Otherwise old connections reserve the address for a minute or so.
int evutil_make_listen_socket_reuseable(int fd) {
  return enable(fd, SOL_SOCKET, SO_REUSEADDR);
}

// With one listener for each loop, the kernel shares out clients.
int evutil_make_listen_socket_reuseable_port(int fd) {
  return enable(fd, SOL_SOCKET, SO_REUSEPORT);
}

// Leaves the same port free for an IPv4 listener.
int evutil_make_listen_socket_ipv6only(int fd) {
  return enable(fd, IPPROTO_IPV6, IPV6_V6ONLY);
}

// Saves an iteration where the client always speaks first.
int evutil_make_tcp_listen_socket_deferred(int fd) {
  return enable(fd, IPPROTO_TCP, TCP_DEFER_ACCEPT);
}

// On Windows a socket is not a file, and has its own close.
int evutil_closesocket(int fd) {
  return close(fd);
}
