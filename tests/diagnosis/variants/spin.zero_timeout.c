/* A timer with no delay looks for a flag. Its twin does real work in each call. */
#include "../common.h"

static void look(int fd, short what, void* self) {
  static int calls;
#ifdef FIXED
  for (volatile int i = 0; i < 30000; ++i) {}
#endif
  evtimer_add(self, ms(0)); /* HERE */
  if (++calls == 1700) event_loopexit(NULL);
}

int main(void) {
  static struct event timer;
  event_init();
  evtimer_set(&timer, look, &timer);
  evtimer_add(&timer, ms(0));
  event_dispatch();
}
