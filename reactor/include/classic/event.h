/* The classic engine's C API: that of libevent 1.4.
 *
 * An event says "when this happens, call that". A program fills
 * one in with event_set, registers it with event_add, and calls
 * event_dispatch, which waits and runs callbacks until no event is
 * left. Unless said otherwise, an int result is 0, or -1 for
 * failure. Nothing here may be used by two threads at once. */
#ifndef LOOPSCOPE_CLASSIC_EVENT_H
#define LOOPSCOPE_CLASSIC_EVENT_H

#include "evutil.h"

/* Conditions: what an event waits for, and what then happened. */
#define EV_TIMEOUT 0x01
#define EV_READ 0x02
#define EV_WRITE 0x04
#define EV_SIGNAL 0x08
#define EV_PERSIST 0x10 /* stay added after the callback */

/* The bits of ev_flags: mostly, which lists the event is on. */
#define EVLIST_TIMEOUT 0x01  /* in the timer heap */
#define EVLIST_INSERTED 0x02 /* registered with the back end */
#define EVLIST_SIGNAL 0x04   /* never used */
#define EVLIST_ACTIVE 0x08   /* its callback is queued */
#define EVLIST_INTERNAL 0x10 /* the library's own */
#define EVLIST_INIT 0x80     /* event_set has filled it in */
#define EVLIST_ALL 0xf09f    /* 0xf000 is kept for private use */

/* Flags for event_loop. */
#define EVLOOP_ONCE 0x01     /* return after some callbacks ran */
#define EVLOOP_NONBLOCK 0x02 /* return instead of sleeping */

/* The severity of a log message. */
#define _EVENT_LOG_DEBUG 0
#define _EVENT_LOG_MSG 1
#define _EVENT_LOG_WARN 2
#define _EVENT_LOG_ERR 3

/* The reactor. Its fields are private. */
struct event_base;

/* The links that put an event on one list. */
struct event_link {
  struct event* tqe_next;  /* the next event, or null */
  struct event** tqe_prev; /* the pointer that points at this one */
};

/* One type for descriptors, signals and timers. The program owns
 * the memory, which must stay valid while the event is added. */
struct event {
  struct event_link ev_next;        /* on the base's eventqueue */
  struct event_link ev_active_next; /* on an active queue */
  struct event_link ev_signal_next; /* on its signal's list */
  unsigned int min_heap_idx;        /* its heap slot, or all ones */

  struct event_base* ev_base; /* the reactor it belongs to */

  int ev_fd;       /* a descriptor, a signal, or -1 for a timer */
  short ev_events; /* the conditions it waits for */
  short ev_ncalls; /* how many calls are still to be made */
  /* While the loop makes those calls, this points at its count of
   * them. event_del sets that count to zero to stop them. */
  short* ev_pncalls;

  struct timeval ev_timeout; /* its deadline, on the base's clock */

  int ev_pri; /* its active queue; a lower number runs first */

  /* The loop calls it with ev_fd, ev_res and ev_arg. */
  void (*ev_callback)(int fd, short what, void* arg);
  void* ev_arg; /* the library only passes it to the callback */

  int ev_res;   /* the conditions that happened */
  int ev_flags; /* EVLIST_ bits */
};

typedef void (*event_log_cb)(int severity, const char* message);

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Returns a new base. event_init also makes it the current base,
 * which the functions without a base argument use. */
struct event_base* event_base_new(void);
struct event_base* event_init(void);

/* Deletes the base's events and frees it. Null means the current
 * base. No callback runs. */
void event_base_free(struct event_base* base);

/* Call it in a child after fork. It replaces the kernel objects
 * that the base shares with the parent. */
int event_reinit(struct event_base* base);

/* Sets the number of priorities. Fails while an event is active. */
int event_base_priority_init(struct event_base* base, int count);
int event_priority_init(int count);

/* Fills in an event, for the current base. It must not be added. */
void event_set(struct event* ev, int fd, short events,
               void (*callback)(int, short, void*), void* arg);

/* Moves an event that is not added to another base. */
int event_base_set(struct event_base* base, struct event* ev);

/* Sets the priority of an event that is not active. */
int event_priority_set(struct event* ev, int priority);

/* Makes the event pending, with a timeout unless that is null. */
int event_add(struct event* ev, const struct timeval* timeout);

/* Makes the event not pending, and cancels any queued call. */
int event_del(struct event* ev);

/* Queues `ncalls` calls, as if the conditions `res` were true. */
void event_active(struct event* ev, int res, short ncalls);

/* Returns those of `events` that the event waits for or is active
 * with. If that includes EV_TIMEOUT and `expiry` is not null, it
 * stores the deadline there, as a time of day. */
int event_pending(struct event* ev, short events,
                  struct timeval* expiry);

/* Schedules one call, with an event that the library owns. */
int event_base_once(struct event_base* base, int fd, short events,
                    void (*callback)(int, short, void*), void* arg,
                    const struct timeval* timeout);
int event_once(int fd, short events,
               void (*callback)(int, short, void*), void* arg,
               const struct timeval* timeout);

/* Runs the loop. Returns 1 when no event is left, 0 when it was
 * asked to stop, and -1 on error. The dispatch functions run it
 * with no flags. */
int event_base_loop(struct event_base* base, int flags);
int event_loop(int flags);
int event_base_dispatch(struct event_base* base);
int event_dispatch(void);

/* Stops the loop at the end of an iteration, after `delay`. */
int event_base_loopexit(struct event_base* base,
                        const struct timeval* delay);
int event_loopexit(const struct timeval* delay);

/* Stops the loop as soon as the running callback returns. */
int event_base_loopbreak(struct event_base* base);
int event_loopbreak(void);

/* Returns "epoll", "poll" or "select". */
const char* event_base_get_method(struct event_base* base);
const char* event_get_method(void);

/* Returns the release of libevent that this engine behaves as. */
const char* event_get_version(void);

/* Sends log messages to a function; null means stderr again. */
void event_set_log_callback(event_log_cb callback);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#define EVENT_FD(ev) ((int)(ev)->ev_fd)
#define EVENT_SIGNAL(ev) ((int)(ev)->ev_fd)
#define event_initialized(ev) ((ev)->ev_flags & EVLIST_INIT)

/* A timer is an event that waits for nothing but its timeout. */
#define evtimer_set(ev, cb, arg) event_set(ev, -1, 0, cb, arg)
#define evtimer_add(ev, tv) event_add(ev, tv)
#define evtimer_del(ev) event_del(ev)
#define evtimer_pending(ev, tv) event_pending(ev, EV_TIMEOUT, tv)
#define evtimer_initialized(ev) event_initialized(ev)

/* Older names for the same. */
#define timeout_set(ev, cb, arg) evtimer_set(ev, cb, arg)
#define timeout_add(ev, tv) evtimer_add(ev, tv)
#define timeout_del(ev) evtimer_del(ev)
#define timeout_pending(ev, tv) evtimer_pending(ev, tv)
#define timeout_initialized(ev) evtimer_initialized(ev)

/* A signal event keeps the signal's number in ev_fd. */
#define signal_set(ev, number, cb, arg) \
  event_set(ev, number, EV_SIGNAL | EV_PERSIST, cb, arg)
#define signal_add(ev, tv) event_add(ev, tv)
#define signal_del(ev) event_del(ev)
#define signal_pending(ev, tv) event_pending(ev, EV_SIGNAL, tv)
#define signal_initialized(ev) event_initialized(ev)

/* Buffers are a layer on top of all this. */
#include "event_buffers.h"

#endif
