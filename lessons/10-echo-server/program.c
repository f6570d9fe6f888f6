/* An echo server. It stops when its last client has left. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"

static struct event door;
static int arrivals, clients;

static void drop(int fd, struct event *ev) {
  printf("fd %d: closed\n", fd);
  event_del(ev);
  close(fd);
  free(ev);
  if (--clients == 0) event_del(&door);
}

static void on_read(int fd, short what, void *ev) {
  char text[8];
  int n = read(fd, text, sizeof text);
  if (n < 0 && errno == EAGAIN) return; /* a false alarm */
  printf("fd %d: read gives %d\n", fd, n);
  if (n <= 0 || send(fd, text, n, MSG_NOSIGNAL) != n)
    drop(fd, ev);
}

static void on_accept(int listener, short what, void *arg) {
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct event *ev = malloc(sizeof *ev);
  if (!ev) err(1, "malloc");
  if (++arrivals <= 2)
    loopscope_name(ev, arrivals == 1 ? "alice" : "bob");
  event_set(ev, fd, EV_READ | EV_PERSIST, on_read, ev);
  event_add(ev, NULL);
  clients++;
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  event_init();
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_add(&door, NULL);
  event_dispatch();
  return 0;
}
