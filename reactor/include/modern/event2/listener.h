/* A listener accepts connections on a socket, and calls the program
 * with each. A function that returns an int gives 0 or -1. */
#ifndef LOOPSCOPE_EVENT2_LISTENER_H
#define LOOPSCOPE_EVENT2_LISTENER_H

#include <event2/event.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct evconnlistener;
struct sockaddr;

/* The callback owns `fd`. The address is the client's. */
typedef void (*evconnlistener_cb)(struct evconnlistener* listener,
                                  evutil_socket_t fd,
                                  struct sockaddr* address,
                                  int size, void* arg);
/* Accepting has failed, and errno says why. */
typedef void (*evconnlistener_errorcb)(
    struct evconnlistener* listener, void* arg);

#define LEV_OPT_LEAVE_SOCKETS_BLOCKING \
  0x001u /* the accepted ones */
#define LEV_OPT_CLOSE_ON_FREE 0x002u
#define LEV_OPT_CLOSE_ON_EXEC 0x004u
#define LEV_OPT_REUSEABLE 0x008u       /* SO_REUSEADDR */
#define LEV_OPT_THREADSAFE 0x010u      /* it has a lock */
#define LEV_OPT_DISABLED 0x020u        /* at first */
#define LEV_OPT_DEFERRED_ACCEPT 0x040u /* TCP_DEFER_ACCEPT */
#define LEV_OPT_REUSEABLE_PORT 0x080u  /* SO_REUSEPORT */
#define LEV_OPT_BIND_IPV6ONLY 0x100u   /* IPV6_V6ONLY */

/* Null on failure. `fd` must be bound and non-blocking. A negative
 * backlog means 128, and 0 means that it is listening already. */
struct evconnlistener* evconnlistener_new(struct event_base* base,
                                          evconnlistener_cb cb,
                                          void* arg, unsigned flags,
                                          int backlog,
                                          evutil_socket_t fd);
/* The same, but it makes and binds the socket. */
struct evconnlistener* evconnlistener_new_bind(
    struct event_base* base, evconnlistener_cb cb, void* arg,
    unsigned flags, int backlog, const struct sockaddr* address,
    int size);
void evconnlistener_free(struct evconnlistener* listener);

int evconnlistener_enable(struct evconnlistener* listener);
int evconnlistener_disable(struct evconnlistener* listener);

void evconnlistener_set_cb(struct evconnlistener* listener,
                           evconnlistener_cb cb, void* arg);
void evconnlistener_set_error_cb(struct evconnlistener* listener,
                                 evconnlistener_errorcb errorcb);

evutil_socket_t evconnlistener_get_fd(
    struct evconnlistener* listener);
struct event_base* evconnlistener_get_base(
    struct evconnlistener* listener);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
