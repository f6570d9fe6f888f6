/* A peer that has stopped reading is dropped, with the output that it would not take. */
#include "../common.h"

static void drop(struct bufferevent* peer, short what, void* arg) {
  bufferevent_free(peer);
}

static void check(int fd, short what, void* peer) {
  static size_t former;
  const size_t length = EVBUFFER_LENGTH(EVBUFFER_OUTPUT((struct bufferevent*)peer));
  if (length == former) return drop(peer, 0, NULL);
  former = length;
  event_once(-1, EV_TIMEOUT, check, peer, ms(5));
}

int main(void) {
  static char stream[1 << 20];
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], NULL, NULL, drop, NULL);
  bufferevent_write(peer, stream, sizeof stream);
  event_once(-1, EV_TIMEOUT, check, peer, ms(5));
  event_dispatch();
}
