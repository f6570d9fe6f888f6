/* A timer frees itself, and is deleted later all the same. */
#include "../common.h"

static struct event* timer;

static void expire(int fd, short what, void* arg) {
#ifndef FIXED
  event_free(timer);
#endif
}

int main(void) {
  timer = evtimer_new(event_init(), expire, NULL);
  evtimer_add(timer, ms(0));
  event_dispatch();
  event_del(timer); /* HERE */
}
