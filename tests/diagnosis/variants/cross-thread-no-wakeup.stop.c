/* The loop runs in a worker and waits for a pipe. main asks it to stop. */
#include "../common.h"

static void* serve(void* base) {
  event_base_dispatch(base);
  return NULL;
}

int main(void) {
  static struct event reader;
  pthread_t thread;
  int ends[2];
  pipe(ends);
  struct event_base* base = event_init();
  event_set(&reader, ends[0], EV_READ, nothing, NULL);
  event_add(&reader, NULL);
  pthread_create(&thread, NULL, serve, base);
  usleep(100000);
  event_base_loopbreak(base); /* HERE */
#ifndef FIXED
  usleep(200000);
#endif
  write(ends[1], "x", 1);
  pthread_join(thread, NULL);
}
