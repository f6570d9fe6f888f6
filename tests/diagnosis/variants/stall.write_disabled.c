/* Writing is switched off, and output is queued all the same. */
#include "../common.h"

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], NULL, NULL, NULL, NULL);
#ifndef FIXED
  bufferevent_disable(peer, EV_WRITE); /* HERE */
#endif
  bufferevent_write(peer, "hello", 5);
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(1));
  event_dispatch();
}
