/* One timer, and a loop to wait for it. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event timer;
static struct timeval one_second = {1, 0};

static void ring(int fd, short what, void *arg) {
  puts("ring!");
}

int main(void) {
  event_init();

  evtimer_set(&timer, ring, NULL);
  evtimer_add(&timer, &one_second);
  puts("timer added");

  usleep(300 * 1000); /* 300 ms of other work */

  event_dispatch();
  puts("loop over");
  return 0;
}
