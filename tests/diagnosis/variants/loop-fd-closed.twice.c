/* A descriptor is closed twice, and by then its number is the base's. */
#include "../common.h"

int main(void) {
  const int settings = open("/dev/null", O_RDONLY);
  close(settings);
  event_init();
#ifndef FIXED
  close(settings); /* HERE */
#endif
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(1));
  event_dispatch();
}
