/* A connection fails, and has no callback to tell the program. */
#include "../common.h"

static void give_up(struct bufferevent* peer, short what, void* arg) {}

int main(void) {
  int ends[2];
  signal(SIGPIPE, SIG_IGN);
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  close(ends[1]);
  event_init();
  struct bufferevent* peer = bufferevent_new(ends[0], NULL, NULL, NULL, NULL); /* HERE */
#ifdef FIXED
  bufferevent_setcb(peer, NULL, NULL, give_up, NULL);
#endif
  bufferevent_write(peer, "hello", 5);
  event_dispatch();
}
