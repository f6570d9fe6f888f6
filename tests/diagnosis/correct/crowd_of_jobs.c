/* Thousands of events are active at once, and do nothing. That is one round, and no spin. */
#include "../common.h"

int main(void) {
  static struct event jobs[2000];
  event_init();
  for (int i = 0; i < 2000; ++i) {
    event_set(&jobs[i], -1, 0, nothing, NULL);
    event_active(&jobs[i], EV_TIMEOUT, 1);
  }
  event_dispatch();
}
