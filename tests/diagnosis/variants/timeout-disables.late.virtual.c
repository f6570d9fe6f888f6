/* A reply comes after the read timeout, which the program only logs. */
#include "../common.h"

static int ends[2];

static void receive(struct bufferevent* peer, void* arg) {
  bufferevent_free(peer);
}

static void log_silence(struct bufferevent* peer, short what, void* arg) { /* HERE */
#ifdef FIXED
  bufferevent_enable(peer, EV_READ);
#endif
}

static void reply(int fd, short what, void* arg) {
  write(ends[1], "late", 4);
}

int main(void) {
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], receive, NULL, log_silence, NULL);
  bufferevent_settimeout(peer, 1, 0);
  bufferevent_enable(peer, EV_READ);
  event_once(-1, EV_TIMEOUT, reply, NULL, ms(1500));
  event_dispatch();
}
