/* A program asks itself to stop, with a signal that it does not handle. */
#include "../common.h"

static void stop(int fd, short what, void* arg) {
  kill(getpid(), SIGTERM); /* HERE */
}

int main(void) {
#ifdef FIXED
  signal(SIGTERM, SIG_IGN);
#endif
  event_init();
  event_once(-1, EV_TIMEOUT, stop, NULL, ms(1));
  event_dispatch();
}
