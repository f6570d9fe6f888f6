/* A chat server. */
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
  int is_behind; /* too far: it is about to be dropped */
  struct bufferevent *bev;
  struct event *deadline; /* drops it */
  LIST_ENTRY(client) link;
};

static const struct timeval idle_limit = {30, 0}, grace = {5, 0};
static LIST_HEAD(, client) clients;
static struct event_base *base;
static struct evconnlistener *door; /* NULL after SIGTERM */
static struct event *term;

static size_t owed(struct client *c) {
  return evbuffer_get_length(bufferevent_get_output(c->bev));
}

/* Frees nobody, since its caller may be going through the list.
   The loop drops a client that is too far behind. */
static void tell(struct client *c, const char *text) {
  if (c->is_behind) return;
  bufferevent_write(c->bev, text, strlen(text));
  if (owed(c) <= MOST_OWED) return;
  c->is_behind = 1;
  bufferevent_disable(c->bev, EV_READ);
  event_active(c->deadline, EV_TIMEOUT, 0);
}

static void tell_others(struct client *from, const char *text) {
  struct client *c;
  LIST_FOREACH(c, &clients, link)
    if (c != from) tell(c, text);
}

static void drop(struct client *c) {
  char text[32];
  sprintf(text, "%d left\n", c->number);
  if (door) tell_others(c, text);
  LIST_REMOVE(c, link);
  event_free(c->deadline);
  bufferevent_free(c->bev);
  free(c);
}

static void on_deadline(int fd, short what, void *c) {
  drop(c);
}

static void on_end(struct bufferevent *bev, short why, void *c) {
  drop(c);
}

static void on_read(struct bufferevent *bev, void *arg) {
  struct client *c = arg;
  struct evbuffer *in = bufferevent_get_input(bev);
  char *line, text[LONGEST_LINE + 32];
  size_t length;
  while ((line = evbuffer_readln(in, &length, EVBUFFER_EOL_LF))) {
    snprintf(text, sizeof text, "%d: %s\n", c->number, line);
    free(line);
    if (length > LONGEST_LINE) {
      drop(c);
      return;
    }
    tell_others(c, text);
    evtimer_add(c->deadline, &idle_limit);
  }
  if (evbuffer_get_length(in) > LONGEST_LINE) drop(c);
}

static void on_accept(struct evconnlistener *listener, int fd,
                      struct sockaddr *from, int n, void *arg) {
  static int arrivals;
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->number = ++arrivals;
  c->bev = bufferevent_socket_new(base, fd,
                                  BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setcb(c->bev, on_read, NULL, on_end, c);
  bufferevent_enable(c->bev, EV_READ);
  c->deadline = evtimer_new(base, on_deadline, c);
  evtimer_add(c->deadline, &idle_limit);
  LIST_INSERT_HEAD(&clients, c, link);
}

static void on_flushed(struct bufferevent *bev, void *c) {
  drop(c);
}

/* The loop returns by itself when the last client has gone. */
static void on_term(int number, short what, void *arg) {
  struct client *c;
  evconnlistener_free(door);
  door = NULL;
  event_del(term);
  LIST_FOREACH(c, &clients, link) {
    bufferevent_disable(c->bev, EV_READ);
    bufferevent_setcb(c->bev, NULL, on_flushed, on_end, c);
    bufferevent_write(c->bev, "bye\n", 4);
    evtimer_add(c->deadline, &grace);
  }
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
  event_free(term);
  event_base_free(base);
  return 0;
}
