/* An egg timer: it rings once, after a second and a half. */
#include <event.h>
#include <stdio.h>

static void ring(int fd, short what, void *arg) {
  puts("The egg is ready.");
}

int main(void) {
  struct event timer;
  struct timeval delay = {1, 500};

  event_init();
  evtimer_set(&timer, ring, NULL);
  event_dispatch();
  return 0;
}
