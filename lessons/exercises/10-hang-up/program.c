/* An echo server for two clients. */
#include <arpa/inet.h>
#include <err.h>
#include <event.h>
#include <stdlib.h>
#include <unistd.h>

static struct event door;

static void on_read(int fd, short what, void *ev) {
  char text[256];
  int count = read(fd, text, sizeof text);
  if (count > 0) send(fd, text, count, MSG_NOSIGNAL);
}

static void on_accept(int listener, short what, void *arg) {
  static int arrivals;
  int fd = accept(listener, NULL, NULL);
  struct event *ev = malloc(sizeof *ev);
  if (fd < 0 || !ev) err(1, "cannot accept");
  event_set(ev, fd, EV_READ | EV_PERSIST, on_read, ev);
  event_add(ev, NULL);
  if (++arrivals == 2) event_del(&door);
}

static int listen_on_loopback(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(fd, (struct sockaddr *)&at, sizeof at) < 0 ||
      listen(fd, 16) < 0)
    err(1, "cannot listen");
  return fd;
}

int main(void) {
  int listener = listen_on_loopback();
  event_init();
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_add(&door, NULL);
  event_dispatch();
  return 0;
}
