/* Much urgent work, all of it there from the start. */
#include "../common.h"

static struct event urgent[300], humble;

static void start(int fd, short what, void* arg) {
  event_active(&humble, EV_TIMEOUT, 1);
  for (int i = 0; i < 300; ++i) {
    evtimer_set(&urgent[i], nothing, NULL);
    event_priority_set(&urgent[i], 0);
    event_active(&urgent[i], EV_TIMEOUT, 1);
  }
  usleep(5000);
}

int main(void) {
  event_init();
  event_priority_init(3);
  evtimer_set(&humble, nothing, NULL);
  event_priority_set(&humble, 2);
  event_once(-1, EV_TIMEOUT, start, NULL, ms(0));
  event_dispatch();
}
