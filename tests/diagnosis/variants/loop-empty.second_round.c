/* The first round works. The second forgets the add. */
#include "../common.h"

int main(void) {
  struct event first, second;
  event_init();
  evtimer_set(&first, nothing, NULL);
  evtimer_add(&first, ms(1));
  event_dispatch();
  signal_set(&second, SIGUSR1, nothing, NULL); /* HERE */
#ifdef FIXED
  signal_add(&second, NULL);
  event_loopexit(ms(1));
#endif
  event_dispatch();
}
