/* The last bytes before the end of file are fewer than the low watermark. */
#include "../common.h"

static void receive(struct bufferevent* peer, void* arg) {
  char text[64];
  bufferevent_read(peer, text, sizeof text);
}

static void finish(struct bufferevent* peer, short what, void* arg) {
#ifdef FIXED
  receive(peer, arg);
#endif
  bufferevent_free(peer);
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  write(ends[1], "short", 5);
  close(ends[1]);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], receive, NULL, finish, NULL);
  bufferevent_setwatermark(peer, EV_READ, 16, 0); /* HERE */
  bufferevent_enable(peer, EV_READ);
  event_dispatch();
}
