/* The API of libevent 1.4, on top of 2.1. These calls name no base:
 * they use the one that event_init made last. */
#ifndef LOOPSCOPE_EVENT2_EVENT_COMPAT_H
#define LOOPSCOPE_EVENT2_EVENT_COMPAT_H

#include <event2/event.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct event_base* event_init(void);
int event_dispatch(void);
int event_loop(int flags);
int event_loopexit(const struct timeval* tv);
int event_loopbreak(void);
int event_once(evutil_socket_t fd, short events,
               event_callback_fn callback, void* arg,
               const struct timeval* tv);
const char* event_get_method(void);
int event_priority_init(int npriorities);
void event_set(struct event* ev, evutil_socket_t fd, short events,
               event_callback_fn callback, void* arg);

#define EVENT_FD(ev) ((int)event_get_fd(ev))
#define EVENT_SIGNAL(ev) event_get_signal(ev)

#define evtimer_set(ev, cb, arg) event_set((ev), -1, 0, (cb), (arg))
#define evsignal_set(ev, sig, cb, arg) \
  event_set((ev), (sig), EV_SIGNAL | EV_PERSIST, (cb), (arg))

#define timeout_set(ev, cb, arg) evtimer_set(ev, cb, arg)
#define timeout_add(ev, tv) evtimer_add(ev, tv)
#define timeout_del(ev) evtimer_del(ev)
#define timeout_pending(ev, tv) evtimer_pending(ev, tv)
#define timeout_initialized(ev) evtimer_initialized(ev)

#define signal_set(ev, sig, cb, arg) evsignal_set(ev, sig, cb, arg)
#define signal_add(ev, tv) evsignal_add(ev, tv)
#define signal_del(ev) evsignal_del(ev)
#define signal_pending(ev, tv) evsignal_pending(ev, tv)
#define signal_initialized(ev) evsignal_initialized(ev)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
