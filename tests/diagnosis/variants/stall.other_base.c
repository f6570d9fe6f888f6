/* An event is on a base whose loop nothing runs. */
#include "../common.h"

int main(void) {
  static struct event timer, forgotten;
  struct event_base* spare = event_base_new();
  event_init();
  evtimer_set(&timer, nothing, NULL);
  evtimer_add(&timer, ms(2));
  evtimer_set(&forgotten, nothing, NULL);
#ifndef FIXED
  event_base_set(spare, &forgotten);
#endif
  evtimer_add(&forgotten, ms(1)); /* HERE */
  event_dispatch();
}
