/* It blocks inside the C library, out of the probe's sight. */
#include "../common.h"

static void notify(int fd, short what, void* arg) { /* HERE */
#ifndef FIXED
  system("sleep 0.2");
#endif
}

int main(void) {
  event_init();
  event_once(-1, EV_TIMEOUT, notify, NULL, ms(1));
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(5));
  event_dispatch();
}
