/* A last job is added when the loop has already returned. */
#include "../common.h"

int main(void) {
  event_init();
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(1));
  event_dispatch();
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(1)); /* HERE */
#ifdef FIXED
  event_dispatch();
#endif
}
