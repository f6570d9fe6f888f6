/* A pool's entry is wiped for its next user. */
#include "../common.h"

int main(void) {
  static struct event pool[2];
  event_init();
  evtimer_set(&pool[0], nothing, NULL);
  evtimer_add(&pool[0], ms(1)); /* HERE */
#ifdef FIXED
  evtimer_del(&pool[0]);
#endif
  memset(pool, 0, sizeof pool);
  alarm(1);
  event_dispatch();
}
