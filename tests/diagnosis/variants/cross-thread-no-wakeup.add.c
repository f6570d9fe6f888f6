/* A worker adds a timer while the loop waits for a pipe. */
#include "../common.h"

static struct event timer;
static int ends[2];

static void* work(void* arg) {
  let_block(getpid());
#ifndef FIXED
  evtimer_add(&timer, ms(10)); /* HERE */
  usleep(200000);
#endif
  write(ends[1], "x", 1);
  return NULL;
}

int main(void) {
  pthread_t thread;
  pipe(ends);
  event_init();
  evtimer_set(&timer, nothing, NULL);
  event_once(ends[0], EV_READ, nothing, NULL, NULL);
  pthread_create(&thread, NULL, work, NULL);
  event_dispatch();
  pthread_join(thread, NULL);
}
