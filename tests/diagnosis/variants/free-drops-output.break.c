/* A last message is queued, and the loop is stopped at once. */
#include "../common.h"

static void say_goodbye(int fd, short what, void* peer) {
  bufferevent_write(peer, "bye", 3); /* HERE */
#ifndef FIXED
  event_loopbreak();
#endif
}

int main(void) {
  int ends[2];
  tcp_pair(ends);
  event_init();
  event_once(-1, EV_TIMEOUT, say_goodbye, bufferevent_new(ends[0], NULL, NULL, NULL, NULL), ms(0));
  event_dispatch();
}
