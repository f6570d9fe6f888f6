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
  int fd, in_body, digits, length, count;
  char body[LONGEST];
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

/* Returns 0 if the byte breaks the format. */
static int feed(struct client *c, char byte) {
  if (c->in_body) {
    c->body[c->count++] = byte;
  } else if (byte >= '0' && byte <= '9') {
    c->length = 10 * c->length + byte - '0';
    return ++c->digits <= 3 && c->length <= LONGEST;
  } else if (byte != ':' || c->digits == 0) {
    return 0;
  }
  c->in_body = c->count < c->length;
  if (c->in_body) return 1;
  answer(c->fd, c->body, c->length);
  c->digits = c->length = c->count = 0;
  return 1;
}

static void parse(int fd, short what, void *c) {
  char bytes[64];
  int n = recv(fd, bytes, sizeof bytes, 0), ok = n > 0;
  for (int i = 0; ok && i < n; i++) ok = feed(c, bytes[i]);
  if (!ok) drop(c);
}

static void on_accept(int listener, short what, void *base) {
  static int arrivals;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->fd = fd;
  c->ev = event_new(base, fd, EV_READ | EV_PERSIST, parse, c);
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
