/* More timers than any panel can show. */
#include <event.h>

static struct event timers[10000];

static void expire(int fd, short what, void *arg) { event_loopbreak(); }

int main(void) {
  event_init();
  for (int i = 0; i < 10000; i++) {
    struct timeval delay = {1 + i * 7919 % 10000, 0};
    evtimer_set(&timers[i], expire, NULL);
    evtimer_add(&timers[i], &delay);
  }
  return event_dispatch();
}
