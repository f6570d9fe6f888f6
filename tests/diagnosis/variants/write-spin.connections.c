/* Many TCP connections, each with one event for both directions. */
#include "../common.h"

struct connection {
  struct event ev;
  int calls;
};

static void serve(int fd, short what, void* arg) {
  struct connection* connection = arg;
  if (connection->calls++ == 0) send(fd, "hello", 5, MSG_DONTWAIT);
#ifndef FIXED
  if (connection->calls < 60) return;
#endif
  event_del(&connection->ev);
  free(connection);
}

int main(void) {
  event_init();
  for (int i = 0; i < 10; ++i) {
    int ends[2];
    tcp_pair(ends);
    struct connection* connection = calloc(1, sizeof *connection);
    event_set(&connection->ev, ends[0], EV_READ | EV_WRITE | EV_PERSIST, serve, connection);
    event_add(&connection->ev, NULL); /* HERE */
  }
  event_dispatch();
}
