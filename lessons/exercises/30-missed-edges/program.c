/* An echo server for three clients. All its events are
   edge-triggered. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"

struct client {
  struct event *ev;
  char text[1024];
  int length, sent; /* of the text */
};

static struct event *door;
static int arrivals;

static void drop(int fd, struct client *c) {
  event_free(c->ev);
  close(fd);
  free(c);
}

/* Each returns what its call returned. */
static int read_more(int fd, struct client *c) {
  int n = read(fd, c->text, sizeof c->text);
  c->length = n > 0 ? n : 0;
  c->sent = 0;
  return n;
}

static int send_more(int fd, struct client *c) {
  int n = send(fd, c->text + c->sent, c->length - c->sent,
               MSG_NOSIGNAL);
  if (n > 0) c->sent += n;
  return n;
}

/* TODO: an edge is reported only once. */
static void on_ready(int fd, short what, void *arg) {
  struct client *c = arg;
  int n = 1;
  if (c->sent == c->length) n = read_more(fd, c);
  if (c->sent < c->length) n = send_more(fd, c);
  if (n == 0 || (n < 0 && errno != EAGAIN)) drop(fd, c);
}

static void welcome(struct event_base *base, int fd) {
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->ev = event_new(base, fd, EV_READ | EV_PERSIST | EV_ET,
                    on_ready, c);
  event_add(c->ev, NULL);
  if (++arrivals == 3) event_del(door);
}

static void on_accept(int listener, short what, void *base) {
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd >= 0) welcome(base, fd);
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  struct event_base *base = event_base_new();
  door = event_new(base, listener, EV_READ | EV_PERSIST | EV_ET,
                   on_accept, base);
  event_add(door, NULL);
  event_base_dispatch(base);
  event_free(door);
  event_base_free(base);
  return 0;
}
