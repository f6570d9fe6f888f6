/* What an event is made of. Programs embed this struct in their
 * own, so its size and layout are exactly libevent 2.1's. */
#ifndef LOOPSCOPE_EVENT2_EVENT_STRUCT_H
#define LOOPSCOPE_EVENT2_EVENT_STRUCT_H

#include <event2/keyvalq_struct.h>
#include <event2/util.h>

/* The bits of evcb_flags: where the event is right now. */
#define EVLIST_TIMEOUT 0x01      /* in the heap or a common list */
#define EVLIST_INSERTED 0x02     /* in the evmap */
#define EVLIST_SIGNAL 0x04       /* never used */
#define EVLIST_ACTIVE 0x08       /* in an active queue */
#define EVLIST_INTERNAL 0x10     /* the library's own */
#define EVLIST_ACTIVE_LATER 0x20 /* in the later queue */
#define EVLIST_FINALIZING 0x40   /* only its finalizer is left */
#define EVLIST_INIT 0x80         /* set up by event_assign */
#define EVLIST_ALL 0xff

struct event;
struct event_base;

/* The part of an event that an active queue needs: something to
 * call. It can also be queued alone, with no event around it. */
struct event_callback {
  /* Its place in an active queue or in the later queue. */
  struct {
    struct event_callback* tqe_next;
    struct event_callback** tqe_prev;
  } evcb_active_next;
  short evcb_flags;        /* EVLIST_ bits */
  ev_uint8_t evcb_pri;     /* which active queue; lower is sooner */
  ev_uint8_t evcb_closure; /* how to call it, and so which of: */
  union {
    void (*evcb_callback)(evutil_socket_t, short, void*);
    void (*evcb_selfcb)(struct event_callback*, void*);
    void (*evcb_evfinalize)(struct event*, void*);
    void (*evcb_cbfinalize)(struct event_callback*, void*);
  } evcb_cb_union;
  void* evcb_arg; /* the program's, passed to that function */
};

struct event {
  struct event_callback ev_evcallback;

  /* A deadline is in a common-timeout list or in the heap, never
   * both, so the two ways of finding it share their memory. */
  union {
    struct {
      struct event* tqe_next;
      struct event** tqe_prev;
    } ev_next_with_common_timeout;
    int min_heap_idx; /* -1 outside the heap */
  } ev_timeout_pos;

  evutil_socket_t ev_fd; /* a descriptor, a signal, or -1 */
  struct event_base* ev_base;

  /* An event watches a descriptor or a signal, never both. */
  union {
    struct {
      /* Its place among the events of its descriptor. */
      struct {
        struct event* tqe_next;
        struct event** tqe_prev;
      } ev_io_next;
      /* With EV_PERSIST, the interval at which it repeats. */
      struct timeval ev_timeout;
    } ev_io;
    struct {
      /* Its place among the events of its signal. */
      struct {
        struct event* tqe_next;
        struct event** tqe_prev;
      } ev_signal_next;
      short ev_ncalls;   /* calls still owed */
      short* ev_pncalls; /* the loop's countdown of them, or null */
    } ev_signal;
  } ev_;

  short ev_events; /* the EV_ conditions it waits for */
  short ev_res;    /* those that happened, while it is active */
  struct timeval ev_timeout; /* its deadline, on the base's clock */
};

/* Heads for a program's own lists of events, as in <sys/queue.h>.
 */
struct event_list {
  struct event* tqh_first;
  struct event** tqh_last;
};
struct event_dlist {
  struct event* lh_first;
};

#endif
