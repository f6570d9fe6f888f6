/* The echo server for two clients, on an event loop. */
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include <unistd.h>
#include "listen.h"

static struct event door, clients[2];
static int accepted;

static void on_read(int fd, short what, void *ev) {
  char text[64];
  int n = read(fd, text, sizeof text);
  if (n > 0) {
    printf("echo: %.*s", n, text);
    send(fd, text, n, MSG_NOSIGNAL);
  } else {
    event_del(ev);
    close(fd);
  }
}

static void on_accept(int listener, short what, void *arg) {
  int fd = accept(listener, NULL, NULL);
  if (fd < 0) return;
  struct event *ev = &clients[accepted++];
  printf("client %d accepted\n", accepted);
  loopscope_name(ev, accepted == 1 ? "alice" : "bob");
  event_set(ev, fd, EV_READ | EV_PERSIST, on_read, ev);
  event_add(ev, NULL);
  if (accepted == 2) event_del(&door);
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  event_init();
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_add(&door, NULL);
  event_dispatch();
  return 0;
}
