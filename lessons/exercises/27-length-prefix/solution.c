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
  struct evbuffer *input;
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
  evbuffer_free(c->input);
  close(c->fd);
  free(c);
}

enum outcome { ANSWERED, INCOMPLETE, INVALID };

/* Removes nothing from the input until a message is whole. */
static enum outcome take_message(struct client *c) {
  char text[4 + LONGEST];
  int have = evbuffer_copyout(c->input, text, sizeof text);
  int digits = 0, length = 0;
  while (digits < have && digits < 3 &&
         isdigit((unsigned char)text[digits]))
    length = 10 * length + text[digits++] - '0';
  if (digits == have) return INCOMPLETE;
  if (digits == 0 || text[digits] != ':') return INVALID;
  if (length > LONGEST) return INVALID;
  if (have < digits + 1 + length) return INCOMPLETE;
  answer(c->fd, text + digits + 1, length);
  evbuffer_drain(c->input, digits + 1 + length);
  return ANSWERED;
}

static void on_read(int fd, short what, void *arg) {
  struct client *c = arg;
  int n = evbuffer_read(c->input, fd, 1024);
  if (n < 0 && errno == EAGAIN) return;
  enum outcome last;
  while ((last = take_message(c)) == ANSWERED) continue;
  if (n <= 0 || last == INVALID) drop(c);
}

static void on_accept(int listener, short what, void *base) {
  static int arrivals;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *c = calloc(1, sizeof *c);
  if (!c) err(1, "calloc");
  c->fd = fd;
  c->input = evbuffer_new();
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
