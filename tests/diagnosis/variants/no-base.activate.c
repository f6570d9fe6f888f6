/* event_base_new makes no current base, so event_set gives the event none. */
#include "../common.h"

int main(void) {
  static struct event job;
  struct event_base* base = event_base_new();
  event_set(&job, -1, 0, nothing, NULL);
#ifdef FIXED
  event_base_set(base, &job);
#endif
  event_active(&job, EV_READ, 1); /* HERE */
  event_base_dispatch(base);
}
