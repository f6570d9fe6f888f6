/* An event is given a priority that its base does not have. */
#include "../common.h"

int main(void) {
  static struct event timer;
  event_init();
#ifdef FIXED
  event_priority_init(3);
#endif
  evtimer_set(&timer, nothing, NULL);
  event_priority_set(&timer, 2); /* HERE */
  evtimer_add(&timer, ms(1));
  event_dispatch();
}
