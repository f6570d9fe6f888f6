/* The program polls the loop, with nothing else to do in between. */
#include "../common.h"

int main(void) {
  static struct event timer;
  event_init();
  evtimer_set(&timer, nothing, NULL);
  evtimer_add(&timer, ms(3600000));
  for (int pass = 0; pass < 1200; ++pass) {
    event_loop(EVLOOP_NONBLOCK); /* HERE */
#ifdef FIXED
    for (volatile int i = 0; i < 30000; ++i) {}
#endif
  }
}
