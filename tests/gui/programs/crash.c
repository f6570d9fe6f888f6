/* Crashes inside a callback. */
#include <event.h>
#include <stddef.h>

static void boom(int fd, short what, void *nowhere) { *(volatile int *)nowhere = 1; }

int main(void) {
  event_init();
  event_once(-1, EV_TIMEOUT, boom, NULL, NULL);
  return event_dispatch();
}
