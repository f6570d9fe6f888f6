/* An echo server that drops idle clients. It has one bug. */
#define _GNU_SOURCE /* for accept4 */
#include <event2/event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"

struct client {
  const char *name;
  int fd;
  struct event *reader, *idle;
};

static const struct timeval patience = {1, 0};
static struct event_base *base;

static void on_idle(int unused, short what, void *arg) {
  struct client *client = arg;
  printf("%s is idle: dropped\n", client->name);
  close(client->fd);
  event_free(client->idle);
}

static void on_read(int fd, short what, void *arg) {
  struct client *client = arg;
  char text[64];
  int n = read(fd, text, sizeof text);
  if (n <= 0) {
    event_del(client->reader);
    return;
  }
  printf("%s says %.*s\n", client->name, n, text);
  send(fd, text, n, MSG_NOSIGNAL);
  event_add(client->idle, &patience);
}

static void on_accept(int listener, short what, void *arg) {
  static int arrivals;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *client = malloc(sizeof *client);
  if (!client) err(1, "malloc");
  client->name = ++arrivals == 1 ? "alice" : "bob";
  client->fd = fd;
  printf("%s arrives\n", client->name);
  client->reader = event_new(base, fd, EV_READ | EV_PERSIST,
                             on_read, client);
  loopscope_name(client->reader, client->name);
  client->idle = evtimer_new(base, on_idle, client);
  event_add(client->reader, NULL);
  event_add(client->idle, &patience);
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  base = event_base_new();
  event_add(event_new(base, listener, EV_READ | EV_PERSIST,
                      on_accept, NULL), NULL);
  event_base_loopexit(base, &(struct timeval){4, 0});
  event_base_dispatch(base);
  return 0;
}
