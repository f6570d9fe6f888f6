/* An urgent job activates itself, so the loop does not even poll. */
#include "../common.h"

static struct event job, timer;

static void work(int fd, short what, void* arg) {
  static int slices;
#ifdef FIXED
  if (slices == 5) return;
#endif
  if (++slices < 500) event_active(&job, EV_TIMEOUT, 1);
}

int main(void) {
  event_init();
  event_priority_init(3);
  evtimer_set(&job, work, NULL);
  event_priority_set(&job, 0); /* HERE */
  evtimer_set(&timer, nothing, NULL);
  evtimer_add(&timer, ms(0));
  event_active(&job, EV_TIMEOUT, 1);
  event_dispatch();
}
