/* main's own variable is restarted from a loop. */
#include "../common.h"

static void restart(struct event* timer) {
  evtimer_set(timer, nothing, NULL); /* HERE */
  evtimer_add(timer, ms(5));
}

int main(void) {
  struct event timer;
  event_init();
  for (int i = 0; i < 3; ++i) {
    restart(&timer);
#ifdef FIXED
    evtimer_del(&timer);
#endif
  }
}
