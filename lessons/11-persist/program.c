/* Echoes what clients say. The first is served with a bug. */
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"

static struct event door, timer;
static int arrivals;

static void tick(int fd, short what, void *arg) {
  puts("tick");
}

static void on_read(int fd, short what, void *ev) {
  char text[64];
  int n = read(fd, text, sizeof text);
  if (n > 0) {
    printf("heard: %.*s", n, text);
    send(fd, text, n, MSG_NOSIGNAL);
    if (text[0] == '!') event_loopbreak();
  } else {
    event_del(ev);
    close(fd);
    free(ev);
  }
}

static void on_accept(int listener, short what, void *arg) {
  int fd = what & EV_READ ? accept(listener, NULL, NULL) : -1;
  if (fd < 0) return;
  struct event *ev = malloc(sizeof *ev);
  if (!ev) err(1, "malloc");
  if (++arrivals <= 2)
    loopscope_name(ev, arrivals == 1 ? "alice" : "bob");
  short persist = arrivals == 1 ? 0 : EV_PERSIST;
  event_set(ev, fd, EV_READ | persist, on_read, ev);
  event_add(ev, NULL);
}

int main(void) {
  struct timeval ten_seconds = {10, 0}, a_minute = {60, 0};
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  event_init();
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_add(&door, &a_minute);
  event_set(&timer, -1, EV_PERSIST, tick, NULL);
  event_add(&timer, &ten_seconds);

  /* 0 means that it was stopped, and 1 that no event is left. */
  while (event_dispatch() == 0) puts("back in main");
  return 0;
}
