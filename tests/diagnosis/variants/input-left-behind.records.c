/* A read callback takes one record of the three that came together. */
#include "../common.h"

static void receive(struct bufferevent* peer, void* arg) {
  char record[4];
#ifdef FIXED
  while (EVBUFFER_LENGTH(EVBUFFER_INPUT(peer)) >= sizeof record)
#endif
    bufferevent_read(peer, record, sizeof record); /* HERE */
}

static void finish(struct bufferevent* peer, short what, void* arg) {
  bufferevent_free(peer);
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  write(ends[1], "aaaabbbbccccd", 13);
  close(ends[1]);
  event_init();
  bufferevent_enable(bufferevent_new(ends[0], receive, NULL, finish, NULL), EV_READ);
  event_dispatch();
}
