/* A connection is freed when it ends, and again in tidying up. */
#include "../common.h"

static struct bufferevent* peer;

static void finish(struct bufferevent* ended, short what, void* arg) {
  bufferevent_free(ended);
#ifdef FIXED
  peer = NULL;
#endif
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  close(ends[1]);
  event_init();
  peer = bufferevent_new(ends[0], NULL, NULL, finish, NULL);
  bufferevent_enable(peer, EV_READ);
  event_dispatch();
  if (peer) bufferevent_free(peer); /* HERE */
}
