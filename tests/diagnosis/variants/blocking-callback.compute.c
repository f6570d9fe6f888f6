/* The callback makes no blocking call at all. */
#include "../common.h"

static void crunch(int fd, short what, void* arg) { /* HERE */
#ifndef FIXED
  keep_busy(200);
#endif
}

int main(void) {
  event_init();
  event_once(-1, EV_TIMEOUT, crunch, NULL, ms(1));
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(5));
  event_dispatch();
}
