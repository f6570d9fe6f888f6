/* A helper pumps the loop, and is called from a callback again and again. */
#include "../common.h"

static struct event_base* other;

static void pump(void) {
#ifdef FIXED
  event_base_loopexit(other, NULL);
  event_base_loop(other, EVLOOP_NONBLOCK);
#else
  event_loop(EVLOOP_NONBLOCK); /* HERE */
#endif
}

static void work(int fd, short what, void* arg) {
  for (int i = 0; i < 20; ++i) pump();
}

int main(void) {
  other = event_base_new();
  event_init();
  event_once(-1, EV_TIMEOUT, work, NULL, ms(1));
  event_dispatch();
}
