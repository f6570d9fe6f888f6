/* No bufferevent, and no buffer for the reply. */
#define _GNU_SOURCE
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "listen.h"

static struct event_base *base;
static struct event *door;
static const struct timeval limit = {5, 0};
static char text[4010];
static struct download {
  char request[32];
  long size, sent;
} downloads[2];

static void writable(int fd, short what, void *arg) {
  struct download *d = arg;
  long left = d->size - d->sent;
  const char *from =
      left > 0 ? text + d->sent % 10 : "end\n" - left;
  long count = left > 4000 ? 4000 : left > 0 ? left : 4 + left;
  if (what & EV_WRITE) count = send(fd, from, count, MSG_NOSIGNAL);
  if (!(what & EV_WRITE) || count < 0 ||
      (d->sent += count) == d->size + 4)
    close(fd);
  else
    event_base_once(base, fd, EV_WRITE, writable, d, &limit);
}

static void readable(int fd, short what, void *arg) {
  struct download *d = arg;
  size_t have = strlen(d->request);
  if (read(fd, d->request + have, 31 - have) <= 0) {
    close(fd);
  } else if (strchr(d->request, '\n')) {
    d->size = 1000 * atol(d->request);
    event_base_once(base, fd, EV_WRITE, writable, d, &limit);
  } else {
    event_base_once(base, fd, EV_READ, readable, d, &limit);
  }
}

static void arrival(int listener, short what, void *arg) {
  static int arrivals;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  event_base_once(base, fd, EV_READ, readable,
                  &downloads[arrivals], &limit);
  if (++arrivals == 2) event_del(door);
}

int main(void) {
  for (size_t i = 0; i < sizeof text; i++)
    text[i] = "loopscope\n"[i % 10];
  base = event_base_new();
  door = event_new(base, listen_on_loopback(0),
                   EV_READ | EV_PERSIST, arrival, NULL);
  event_add(door, NULL);
  event_base_dispatch(base);
  return 0;
}
