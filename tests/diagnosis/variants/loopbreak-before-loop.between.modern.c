/* The break falls between two runs of the loop. */
#include "../common.h"

int main(void) {
  struct event_base* base = event_base_new();
  event_add(event_new(base, -1, EV_PERSIST, nothing, NULL), ms(2));
  event_base_loop(base, EVLOOP_ONCE);
#ifdef FIXED
  event_base_loopexit(base, NULL);
#else
  event_base_loopbreak(base); /* HERE */
#endif
  event_base_loop(base, EVLOOP_ONCE);
}
