/* A list of names and values, which works with the TAILQ_ macros of
 * <sys/queue.h>. libevent keeps HTTP headers in one. The loop has
 * no use for it, but event2/event_struct.h has always brought it
 * in. */
#ifndef LOOPSCOPE_EVENT2_KEYVALQ_STRUCT_H
#define LOOPSCOPE_EVENT2_KEYVALQ_STRUCT_H

struct evkeyval {
  struct {
    struct evkeyval* tqe_next;
    struct evkeyval** tqe_prev;
  } next;
  char* key;
  char* value;
};

struct evkeyvalq {
  struct evkeyval* tqh_first;
  struct evkeyval** tqh_last;
};

#endif
