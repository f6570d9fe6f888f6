#include "probe/listening_socket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "probe/clock.h"
#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

constinit std::atomic<int> listener{-1};

// Scripted clients go only to the program's own socket, and only over loopback.
void offer_to_clients(int socket) {
  union {
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6;
  } address{};
  socklen_t size = sizeof address;
  if (listener >= 0 || getsockname(socket, &address.any, &size) != 0) return;
  if (address.any.sa_family == AF_INET) {
    const in_addr_t host = ntohl(address.v4.sin_addr.s_addr);
    if (host != INADDR_ANY && host >> IN_CLASSA_NSHIFT != IN_LOOPBACKNET) return;
    channel->listening_host = htonl(host == INADDR_ANY ? INADDR_LOOPBACK : host);
    channel->listening_port = address.v4.sin_port;
  } else if (address.any.sa_family == AF_INET6) {
    const in6_addr* host = &address.v6.sin6_addr;
    if (!IN6_IS_ADDR_UNSPECIFIED(host) && !IN6_IS_ADDR_LOOPBACK(host)) return;
    channel->listening_host = 0;
    channel->listening_port = address.v6.sin6_port;
  } else {
    return;
  }
  listener = socket;
}

// The kernel grows a send buffer by real timings, unless it has been given a size. It doubles what
// it is given.
void fix_send_buffer(int socket) {
  int bytes = 0;
  socklen_t size = sizeof bytes;
  if (getsockopt(socket, SOL_SOCKET, SO_SNDBUF, &bytes, &size) != 0) return;
  bytes /= 2;
  setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &bytes, size);
  // Other congestion controls pace their packets by real time.
  setsockopt(socket, IPPROTO_TCP, TCP_CONGESTION, "reno", 4);
}

// Another descriptor for the same socket, such as `dup` makes, or -1.
int copy_of(int socket) {
  constexpr int numbers_tried = 1024;
  struct stat original{};
  if (fstat(socket, &original) != 0) return -1;
  for (int number = 0; number < numbers_tried; ++number) {
    struct stat other{};
    if (number != socket && fstat(number, &other) == 0 && other.st_dev == original.st_dev &&
        other.st_ino == original.st_ino) {
      return number;
    }
  }
  return -1;
}

}  // namespace

REPLACES int listen(int socket, int backlog) noexcept {
  const int result = NEXT(listen)(socket, backlog);
  if (result != 0 || !channel) return result;
  const ErrnoKept kept;
  offer_to_clients(socket);
  if (time_is_virtual()) fix_send_buffer(socket);
  note_listening(socket, socket == listener);
  return 0;
}

void forget_listener(int descriptor) {
  if (!channel || descriptor != listener) return;
  const ErrnoKept kept;
  listener = copy_of(descriptor);
  if (listener >= 0) return note_listening(listener, true);
  channel->listening_port = 0;
}

}  // namespace loopscope::probe
