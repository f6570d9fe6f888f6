/* The event belongs to the current base, and another one is run. */
#include "../common.h"

int main(void) {
  static struct event timer;
  event_init();
  struct event_base* base = event_base_new();
  evtimer_set(&timer, nothing, NULL);
#ifdef FIXED
  event_base_set(base, &timer);
#endif
  evtimer_add(&timer, ms(1));
  event_base_dispatch(base); /* HERE */
}
