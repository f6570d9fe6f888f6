/* Three clients send the same bytes, and are watched in
   different ways. Each read takes at most three bytes. A
   request ends with a full stop, and its reply is "ok". */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event2/event.h>
#include <loopscope.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include "listen.h"

static struct event *door;

/* Says whether there may be more to read. */
static int take_three(int fd, struct event *ev) {
  char text[3];
  int n = read(fd, text, sizeof text);
  if (n > 0) {
    printf("fd %d: %.*s\n", fd, n, text);
    if (memchr(text, '.', n)) send(fd, "ok\n", 3, MSG_NOSIGNAL);
  } else if (n == 0 || errno != EAGAIN) {
    event_free(ev);
    close(fd);
  }
  return n > 0;
}

static void read_once(int fd, short what, void *ev) {
  take_three(fd, ev);
}

static void read_all(int fd, short what, void *ev) {
  while (take_three(fd, ev)) continue;
}

static const struct way {
  const char *name;
  short trigger;
  event_callback_fn callback;
} ways[] = {
  {"level", 0, read_once},
  {"edge", EV_ET, read_once},
  {"drain", EV_ET, read_all},
};

static void on_accept(int listener, short what, void *base) {
  static const struct way *way = ways;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct event *ev =
      event_new(base, fd, EV_READ | EV_PERSIST | way->trigger,
                way->callback, event_self_cbarg());
  loopscope_name(ev, way->name);
  event_add(ev, NULL);
  if (++way == ways + 3) event_del(door);
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  struct event_config *config = event_config_new();
  struct event_base *base = event_base_new_with_config(config);
  door = event_new(base, listener, EV_READ | EV_PERSIST,
                   on_accept, base);
  event_add(door, NULL);
  event_base_loopexit(base, &(struct timeval){10, 0});
  event_base_dispatch(base);
  return 0;
}
