/* A request is a line with a number. The reply is that many
   pages, and the line "end". Then the client is closed. */
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <signal.h>
#include <stdlib.h>
#include "listen.h"

static char page[1000];

struct client {
  struct bufferevent *bev;
};

static void drop(struct client *c) {
  bufferevent_free(c->bev);
  free(c);
}

static void on_read(struct bufferevent *bev, void *arg) {
  struct client *c = arg;
  char *line = evbuffer_readln(bufferevent_get_input(bev), NULL,
                               EVBUFFER_EOL_CRLF);
  if (!line) return;
  /* TODO: this is too much at once, and none of it is sent. */
  for (long left = atol(line); left > 0; left--)
    bufferevent_write(bev, page, sizeof page);
  bufferevent_write(bev, "end\n", 4);
  free(line);
  drop(c);
}

static void on_end(struct bufferevent *bev, short why, void *c) {
  drop(c);
}

static void on_accept(struct evconnlistener *door, int fd,
                      struct sockaddr *from, int n, void *base) {
  static int arrivals;
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->bev = bufferevent_socket_new(base, fd,
                                  BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setcb(c->bev, on_read, NULL, on_end, c);
  bufferevent_enable(c->bev, EV_READ);
  if (++arrivals == 2) evconnlistener_disable(door);
}

int main(void) {
  signal(SIGPIPE, SIG_IGN);
  for (size_t i = 0; i < sizeof page; i++)
    page[i] = "loopscope\n"[i % 10];
  struct event_base *base = event_base_new();
  struct evconnlistener *door = evconnlistener_new(
      base, on_accept, base, LEV_OPT_CLOSE_ON_FREE, 0,
      listen_on_loopback(SOCK_NONBLOCK));
  event_base_dispatch(base);
  evconnlistener_free(door);
  event_base_free(base);
  return 0;
}
