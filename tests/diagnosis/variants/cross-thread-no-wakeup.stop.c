/* The loop runs in a worker and waits for a pipe. main asks it to stop. */
#include "../common.h"

static _Atomic long server;

static void* serve(void* base) {
  server = syscall(SYS_gettid);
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
  while (!server) usleep(1000);
  let_block(server);
  event_base_loopbreak(base); /* HERE */
#ifndef FIXED
  usleep(200000);
#endif
  write(ends[1], "x", 1);
  pthread_join(thread, NULL);
}
