/* Turns messages round: "5:hello" gets the reply "olleh\n". */
#define _GNU_SOURCE /* for accept4 */
#include <ctype.h>
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "listen.h"

enum { LONGEST = 200 };

struct client {
  int fd;
  struct event *ev;
};

static struct event *door;

static void answer(int fd, const char *body, int length) {
  char reply[LONGEST + 1];
  for (int i = 0; i < length; i++)
    reply[i] = body[length - 1 - i];
  reply[length] = '\n';
  send(fd, reply, length + 1, MSG_NOSIGNAL); /* it fits */
}

static void drop(struct client *c) {
  event_free(c->ev);
  close(c->fd);
  free(c);
}

/* TODO: this takes one read for one message. */
static void on_read(int fd, short what, void *arg) {
  struct client *c = arg;
  char text[LONGEST + 1] = "";
  int n = read(fd, text, LONGEST);
  if (n < 0 && errno == EAGAIN) return;
  char *colon = strchr(text, ':');
  if (colon) answer(fd, colon + 1, strlen(colon + 1));
  if (n <= 0) drop(c);
}

static void on_accept(int listener, short what, void *base) {
  static int arrivals;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->fd = fd;
  c->ev = event_new(base, fd, EV_READ | EV_PERSIST, on_read, c);
  event_add(c->ev, NULL);
  if (++arrivals == 2) event_del(door);
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  struct event_base *base = event_base_new();
  door = event_new(base, listener, EV_READ | EV_PERSIST,
                   on_accept, base);
  event_add(door, NULL);
  event_base_dispatch(base);
  event_free(door);
  event_base_free(base);
  return 0;
}
