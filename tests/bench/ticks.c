/* A timer that adds itself again every millisecond, for ever. */
#include <event.h>

static struct event timer;

static void tick(int fd, short what, void* arg) {
  struct timeval soon = {0, 1000};
  evtimer_add(&timer, &soon);
}

int main(void) {
  event_init();
  evtimer_set(&timer, tick, NULL);
  tick(-1, 0, NULL);
  return event_dispatch();
}
