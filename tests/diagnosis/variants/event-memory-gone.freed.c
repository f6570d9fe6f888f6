/* A connection is closed and freed with its idle timer still added. */
#include "../common.h"

struct connection {
  char buffer[200];
  struct event idle;
};

static void hang_up(int fd, short what, void* arg) {
  struct connection* connection = arg;
#ifdef FIXED
  evtimer_del(&connection->idle);
#endif
  free(connection); /* HERE */
}

int main(void) {
  struct connection* connection = malloc(sizeof *connection);
  event_init();
  evtimer_set(&connection->idle, nothing, NULL);
  event_once(-1, EV_TIMEOUT, hang_up, connection, ms(1));
  evtimer_add(&connection->idle, ms(200));
  event_dispatch();
}
