// Connecting without blocking. On a non-blocking socket, connect
// only begins the work. The socket becomes writable when that has
// ended, and its SO_ERROR option says how. In libevent:
// bufferevent_sock.c.
#include <sys/socket.h>
#include <unistd.h>

#include "modern/bufferevents/bufferevent.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Returns true if this error means that connecting goes on.
bool is_in_progress(int error) {
  return error == EINPROGRESS || error == EINTR;
}

// Returns the socket's pending error, or 0 if it has none.
int socket_error(int fd) {
  int error = 0;
  socklen_t size = sizeof error;
  if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) == -1)
    return errno;
  return error;
}

// Acts on what connect has said, which is 0 or an errno. Returns 0
// or -1. A report is deferred, so that no callback runs before the
// program's own call has returned.
int await_connection(bufferevent_private& bev, int error) {
  const TraceFrame frame;
  if (error == ECONNREFUSED) {
    trace(Step::connect_refused, bev, false);
    errno = error;
    bufferevent_run_eventcb_(bev, BEV_EVENT_ERROR,
                             BEV_OPT_DEFER_CALLBACKS);
    bufferevent_disable(&bev, EV_READ | EV_WRITE);
    return 0;
  }
  if (error != 0 && bev.be_ops->enable(bev, EV_WRITE) == -1)
    return -1;
  bev.connecting = true;
  trace(Step::connect_begun, bev, error);
  if (error == 0)
    bufferevent_trigger_nolock_(bev, EV_WRITE,
                                BEV_OPT_DEFER_CALLBACKS);
  return 0;
}

}  // namespace

// Reports how connecting has ended, now that the socket is
// writable. Returns true if the caller should go on to write.
bool finish_connecting(bufferevent_private& bev, int fd) {
  const TraceFrame frame;
  int error = socket_error(fd);
  if (is_in_progress(error)) return false;
  if (std::exchange(bev.connection_refused, false) && error == 0)
    error = ECONNREFUSED;
  bev.connecting = false;
  trace(Step::connect_finished, bev, error);

  if (error != 0) {
    event_del(&bev.ev_write);
    event_del(&bev.ev_read);
    errno = error;
    bufferevent_run_eventcb_(bev, BEV_EVENT_ERROR, 0);
    return false;
  }
  bufferevent_run_eventcb_(bev, BEV_EVENT_CONNECTED, 0);
  if (bev.enabled & EV_WRITE) return true;
  event_del(&bev.ev_write);
  return false;
}

}  // namespace loopscope

using namespace loopscope;

// Begins to connect, with a new socket if the bufferevent has none.
// Returns 0 if the event callback will be told the outcome, and
// otherwise -1. A null address means that the program has already
// called connect itself.
int bufferevent_socket_connect(bufferevent* bev,
                               const sockaddr* address, int size) {
  const TraceFrame frame;
  if (bev->be_ops != &bufferevent_ops_socket) return -1;
  const BuffereventHold hold(upcast(bev));
  int fd = bev->ev_read.ev_fd;
  const bool is_new = fd < 0;
  if (is_new && address)
    fd = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
  if (fd < 0) return -1;

  int error = EINPROGRESS;
  if (address) error = connect(fd, address, size) == 0 ? 0 : errno;
  if (error != 0 && error != ECONNREFUSED &&
      !is_in_progress(error)) {
    if (is_new) close(fd);
    return -1;
  }
  bufferevent_setfd(bev, fd);
  return await_connection(upcast(bev), error);
}
