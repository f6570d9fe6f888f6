/* A heartbeat with a real interval, beside a timer that keeps the loop alive. */
#include "../common.h"

static void beat(int fd, short what, void* self) {
#ifdef FIXED
  static int beats;
  if (++beats < 3) event_add(self, ms(10));
#endif
}

int main(void) {
  struct event* heart = malloc(sizeof *heart);
  event_init();
  event_set(heart, -1, EV_TIMEOUT | EV_PERSIST, beat, heart);
  event_add(heart, ms(10)); /* HERE */
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(60));
  event_dispatch();
}
