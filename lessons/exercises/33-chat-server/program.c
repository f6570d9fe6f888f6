/* A chat server. Change any of it. */
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include "listen.h"

enum { LONGEST_LINE = 200, MOST_OWED = 32000 };

struct client {
  int number;
  struct bufferevent *bev;
  LIST_ENTRY(client) link; /* see "man 3 list" */
};

static LIST_HEAD(, client) clients;
static struct event_base *base;
static struct evconnlistener *door;
static struct event *term;

static void on_read(struct bufferevent *bev, void *arg) {
  struct evbuffer *in = bufferevent_get_input(bev);
  /* TODO: pass each line on, and do not throw it away. */
  evbuffer_drain(in, evbuffer_get_length(in));
}

static void on_accept(struct evconnlistener *listener, int fd,
                      struct sockaddr *from, int n, void *arg) {
  static int arrivals;
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->number = ++arrivals;
  c->bev = bufferevent_socket_new(base, fd,
                                  BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setcb(c->bev, on_read, NULL, NULL, c);
  bufferevent_enable(c->bev, EV_READ);
  LIST_INSERT_HEAD(&clients, c, link);
}

/* Every run ends with SIGTERM. This will do until stage 6. */
static void on_term(int number, short what, void *arg) {
  event_base_loopbreak(base);
}

int main(void) {
  signal(SIGPIPE, SIG_IGN);
  base = event_base_new();
  door = evconnlistener_new(base, on_accept, NULL,
                            LEV_OPT_CLOSE_ON_FREE, 0,
                            listen_on_loopback(SOCK_NONBLOCK));
  term = evsignal_new(base, SIGTERM, on_term, NULL);
  event_add(term, NULL);
  event_base_dispatch(base);
  return 0;
}
