// A listener is one persistent read event on a listening socket.
// Such a socket is readable when a connection is waiting, so the
// event's callback accepts, and hands each new socket to the
// program. In libevent: listener.c.
#include <event2/listener.h>
#include <sys/socket.h>
#include <unistd.h>

#include "modern/buffers/recursive_lock.h"
#include "modern/internal/events.h"
#include "trace/chains.h"

// libevent splits this in two, because Windows needs no event.
struct evconnlistener {
  event listener{};
  evconnlistener_cb cb = nullptr;
  evconnlistener_errorcb errorcb = nullptr;
  void* user_data = nullptr;  // the argument for both callbacks
  unsigned flags = 0;         // LEV_OPT_ bits
  bool enabled = false;
  // The program has one reference. listener_read_cb holds another,
  // because a callback may free the listener.
  int refcnt = 1;
  void* lock = nullptr;  // null without LEV_OPT_THREADSAFE
};

namespace loopscope {
namespace {

constexpr int default_backlog = 128;

// Deletes the event, closes the socket if asked to, and frees the
// memory. If the event's callback is running in another thread,
// event_del waits for it.
void destroy_listener(evconnlistener& lev) {
  const TraceFrame frame;
  const int fd = lev.listener.ev_fd;
  event_del(&lev.listener);
  if (lev.flags & LEV_OPT_CLOSE_ON_FREE) {
    trace<1>(Step::socket_closed, lev, {}, fd);
    close(fd);
  }
  event_debug_note_teardown_(lev.listener);
  evlock_free(lev.lock);
  trace<2>(Step::event_freed, lev.listener);
  trace<1>(Step::object_freed, lev);
  mm_delete(&lev);
}

// Drops a reference and releases the lock. The last reference frees
// the listener.
void listener_decref_and_unlock(evconnlistener& lev) {
  const TraceFrame frame;
  const bool was_last = --lev.refcnt == 0;
  trace(Step::reference_dropped, lev, lev.refcnt);
  evlock_unlock(lev.lock);
  if (was_last) destroy_listener(lev);
}

// Reports that accept has failed. The connection is still waiting,
// so if descriptors have run out, this happens again at every
// iteration.
void report_accept_error(evconnlistener& lev) {
  const TraceFrame frame;
  if (errno == EAGAIN || errno == EINTR || errno == ECONNABORTED) {
    trace(Step::listener_exhausted, lev, errno);
    return;
  }
  const evconnlistener_errorcb errorcb = lev.errorcb;
  trace<1>(Step::listener_failed, lev, errno);
  if (!errorcb) return event_warn("a listener could not accept");
  void* const arg = lev.user_data;
  const Unlocked unlocked(lev.lock);
  const TraceCall call(lev, errorcb, 0);
  errorcb(&lev, arg);
}

// Accepts one connection, and gives it to the program. Returns
// false if there is no reason to try for another.
bool accept_one(evconnlistener& lev, int listening) {
  const TraceFrame frame;
  int flags = 0;
  if (!(lev.flags & LEV_OPT_LEAVE_SOCKETS_BLOCKING))
    flags |= SOCK_NONBLOCK;
  if (lev.flags & LEV_OPT_CLOSE_ON_EXEC) flags |= SOCK_CLOEXEC;
  sockaddr_storage storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  const int fd = accept4(listening, address, &size, flags);
  trace_if<-1>(fd >= 0, Step::listener_accepted, lev, {}, fd);
  if (fd == -1) {
    report_accept_error(lev);
    return false;
  }

  const evconnlistener_cb cb = lev.cb;
  if (!cb) {
    trace(Step::listener_discards, lev, {}, fd);
    close(fd);
    return false;
  }
  void* const arg = lev.user_data;
  const Unlocked unlocked(lev.lock);
  const TraceCall call(lev.listener, cb, 0);
  cb(&lev, fd, address, static_cast<int>(size), arg);
  return true;
}

// Sets the options that the flags ask for. Returns false on
// failure. SO_KEEPALIVE is inherited by every accepted socket.
bool set_listening_options(int fd, unsigned flags) {
  const int on = 1;
  const auto set_if = [&](unsigned flag, int (*set)(int)) {
    return !(flags & flag) || set(fd) == 0;
  };
  return setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on) ==
             0 &&
         set_if(LEV_OPT_REUSEABLE,
                evutil_make_listen_socket_reuseable) &&
         set_if(LEV_OPT_REUSEABLE_PORT,
                evutil_make_listen_socket_reuseable_port) &&
         set_if(LEV_OPT_DEFERRED_ACCEPT,
                evutil_make_tcp_listen_socket_deferred) &&
         set_if(LEV_OPT_BIND_IPV6ONLY,
                evutil_make_listen_socket_ipv6only);
}

}  // namespace

// The event's callback. It accepts until nobody is waiting, or
// until the program disables or frees the listener.
void listener_read_cb(int fd, short /*what*/, void* arg) {
  const TraceFrame frame;
  evconnlistener& lev = *static_cast<evconnlistener*>(arg);
  evlock_lock(lev.lock);
  // Another thread is freeing it, and is waiting for this to
  // return.
  if (lev.refcnt == 0) return evlock_unlock(lev.lock);
  ++lev.refcnt;
  trace(Step::reference_taken, lev, lev.refcnt);
  bool more = true;
  while (more && lev.enabled && lev.refcnt > 1)
    more = accept_one(lev, fd);
  listener_decref_and_unlock(lev);
}

}  // namespace loopscope

using namespace loopscope;

// Returns a listener for a bound socket, or null. On failure the
// socket stays open.
evconnlistener* evconnlistener_new(event_base* base,
                                   evconnlistener_cb cb, void* arg,
                                   unsigned flags, int backlog,
                                   int fd) {
  const TraceFrame frame;
  if (backlog < 0) backlog = default_backlog;
  if (backlog > 0 && listen(fd, backlog) == -1) return nullptr;
  evconnlistener* lev = mm_new<evconnlistener>();
  if (!lev) return nullptr;
  trace_object(*lev, "listener");
  lev->flags = flags;
  trace(Step::listener_made, as_object(*lev, base), flags, fd);
  if (flags & LEV_OPT_THREADSAFE) lev->lock = evlock_alloc();
  event_assign(&lev->listener, base, fd, EV_READ | EV_PERSIST,
               listener_read_cb, lev);
  trace_owner(lev->listener, *lev);
  trace<-3, -2>(Step::part_joined, lev->listener, {},
                PartRole::listener);
  evconnlistener_set_cb(lev, cb, arg);

  if ((flags & LEV_OPT_DISABLED) || evconnlistener_enable(lev) == 0)
    return lev;
  lev->flags &= ~LEV_OPT_CLOSE_ON_FREE;
  destroy_listener(*lev);
  return nullptr;
}

// Makes a socket, binds it, and returns a listener for it, or null.
evconnlistener* evconnlistener_new_bind(event_base* base,
                                        evconnlistener_cb cb,
                                        void* arg, unsigned flags,
                                        int backlog,
                                        const sockaddr* address,
                                        int size) {
  const TraceFrame frame;
  if (backlog == 0) return nullptr;
  int type = SOCK_STREAM | SOCK_NONBLOCK;
  if (flags & LEV_OPT_CLOSE_ON_EXEC) type |= SOCK_CLOEXEC;
  const int fd =
      socket(address ? address->sa_family : AF_UNSPEC, type, 0);
  if (fd == -1) return nullptr;

  evconnlistener* lev = nullptr;
  if (set_listening_options(fd, flags) &&
      bind(fd, address, size) == 0)
    lev = evconnlistener_new(base, cb, arg, flags, backlog, fd);
  if (!lev) close(fd);
  return lev;
}

// Removes the callbacks, and drops the program's reference.
void evconnlistener_free(evconnlistener* lev) {
  const TraceFrame frame;
  evlock_lock(lev->lock);
  lev->errorcb = nullptr;
  lev->cb = nullptr;
  trace(Step::callbacks_set, *lev, 0);
  listener_decref_and_unlock(*lev);
}

// Starts accepting, as soon as there is a callback. Returns 0 or
// -1.
int evconnlistener_enable(evconnlistener* lev) {
  const TraceFrame frame;
  const Locked locked(lev->lock);
  lev->enabled = true;
  trace(Step::listener_switched, *lev, true);
  return lev->cb ? event_add(&lev->listener, nullptr) : 0;
}

// Stops accepting. Returns 0 or -1. Clients then wait in the
// kernel's backlog. This must not wait for the event's callback,
// which may be waiting for the lock.
int evconnlistener_disable(evconnlistener* lev) {
  const TraceFrame frame;
  const Locked locked(lev->lock);
  lev->enabled = false;
  trace(Step::listener_switched, *lev, false);
  return event_del_noblock(&lev->listener);
}

// Stores the callback, and the argument for both callbacks.
void evconnlistener_set_cb(evconnlistener* lev,
                           evconnlistener_cb cb, void* arg) {
  const TraceFrame frame;
  const Locked locked(lev->lock);
  const bool was_waiting = lev->enabled && !lev->cb;
  lev->user_data = arg;
  lev->cb = cb;
  trace_listener_name(*lev);
  trace<-2>(Step::callbacks_set, *lev,
            traced_listener_callbacks(*lev));
  if (was_waiting) evconnlistener_enable(lev);
}

// Stores the callback for a failure to accept.
void evconnlistener_set_error_cb(evconnlistener* lev,
                                 evconnlistener_errorcb errorcb) {
  const TraceFrame frame;
  const Locked locked(lev->lock);
  lev->errorcb = errorcb;
  trace(Step::callbacks_set, *lev, traced_listener_callbacks(*lev));
}

// Returns the listening socket.
int evconnlistener_get_fd(evconnlistener* lev) {
  return lev->listener.ev_fd;
}

// Returns the base.
event_base* evconnlistener_get_base(evconnlistener* lev) {
  return lev->listener.ev_base;
}
