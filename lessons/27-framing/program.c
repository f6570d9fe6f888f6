/* Doubles numbers: the line "21" gets the reply "42".
   Alice is served by `naive`, and the others by `framed`. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"

enum { LONGEST_LINE = 32 };

struct client {
  struct event *ev;
  struct evbuffer *input; /* read, but not yet a whole line */
};

static struct event *door;
static int arrivals, clients;

static void answer(int fd, const char *number) {
  char reply[32];
  int n = sprintf(reply, "%.0f\n", 2.0 * atol(number));
  printf("%ld doubled is %s", atol(number), reply);
  send(fd, reply, n, MSG_NOSIGNAL); /* so short that it fits */
}

static void drop(int fd, struct client *c) {
  event_free(c->ev);
  evbuffer_free(c->input);
  close(fd);
  free(c);
  if (--clients == 0) event_del(door);
}

/* Wrong: it takes one read for one message. */
static void naive(int fd, short what, void *c) {
  char text[64] = "";
  int n = read(fd, text, sizeof text - 1);
  if (n > 0) answer(fd, text);
  else if (n == 0 || errno != EAGAIN) drop(fd, c);
}

static char *take_line(struct client *c) {
  return evbuffer_readln(c->input, NULL, EVBUFFER_EOL_CRLF);
}

static void framed(int fd, short what, void *arg) {
  struct client *c = arg;
  int n = evbuffer_read(c->input, fd, 64);
  if (n < 0 && errno == EAGAIN) return;
  char *line;
  while ((line = take_line(c))) {
    answer(fd, line);
    free(line);
  }
  size_t kept = evbuffer_get_length(c->input);
  if (kept > 0) printf("no line yet; kept %zu\n", kept);
  if (n <= 0 || kept > LONGEST_LINE) drop(fd, c);
}

static void on_accept(int listener, short what, void *base) {
  static const char *names[] = {"alice", "bob", "cara"};
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *c = malloc(sizeof *c);
  if (!c) err(1, "malloc");
  c->input = evbuffer_new();
  c->ev = event_new(base, fd, EV_READ | EV_PERSIST,
                    arrivals == 0 ? naive : framed, c);
  if (arrivals < 3) loopscope_name(c->ev, names[arrivals++]);
  event_add(c->ev, NULL);
  clients++;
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
