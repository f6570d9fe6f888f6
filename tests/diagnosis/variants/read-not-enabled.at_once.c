/* With reading never enabled, the loop has nothing to wait for. */
#include "../common.h"

static void receive(struct bufferevent* peer, void* arg) {
  bufferevent_free(peer);
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  write(ends[1], "hello", 5);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], receive, NULL, NULL, NULL); /* HERE */
#ifdef FIXED
  bufferevent_enable(peer, EV_READ);
#endif
  event_dispatch();
}
