/* A message is longer than the high watermark. */
#include "../common.h"

static void receive(struct bufferevent* peer, void* arg) {
  if (EVBUFFER_LENGTH(EVBUFFER_INPUT(peer)) == 12) bufferevent_free(peer);
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  write(ends[1], "twelve bytes", 12);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], receive, NULL, NULL, NULL);
#ifndef FIXED
  bufferevent_setwatermark(peer, EV_READ, 0, 8); /* HERE */
#endif
  bufferevent_enable(peer, EV_READ);
  event_dispatch();
}
