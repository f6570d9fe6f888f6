/* The same small server three times: on select, poll, epoll. */
#include <event.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"

static struct event door, disk;
static int listener, file, clients;

static void on_file(int fd, short what, void *arg) {
  puts("  the file is ready");
}

static void on_read(int fd, short what, void *ev) {
  char text[64];
  int n = read(fd, text, sizeof text);
  if (n > 0) {
    printf("  heard: %.*s", n, text);
    send(fd, text, n, MSG_NOSIGNAL);
  } else {
    event_del(ev);
    close(fd);
    free(ev);
    if (--clients == 0) event_del(&door);
  }
}

static void on_accept(int listener, short what, void *arg) {
  int fd = accept(listener, NULL, NULL);
  if (fd < 0) return;
  struct event *ev = malloc(sizeof *ev);
  if (!ev) err(1, "malloc");
  event_set(ev, fd, EV_READ | EV_PERSIST, on_read, ev);
  event_add(ev, NULL);
  clients++;
}

/* Runs a new base until its last client has left. */
static void serve(void) {
  struct event_base *base = event_init();
  puts(event_base_get_method(base));
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_set(&disk, file, EV_READ, on_file, NULL);
  if (event_add(&door, NULL) < 0) puts("  socket refused");
  if (event_add(&disk, NULL) < 0) puts("  file refused");
  event_dispatch();
  event_base_free(base);
}

int main(void) {
  FILE *scratch = tmpfile();
  if (!scratch) err(1, "tmpfile");
  file = fileno(scratch);
  /* A high number, as in a server that has been busy. */
  int low = listen_on_loopback(SOCK_NONBLOCK);
  listener = dup2(low, 200);
  close(low);

  setenv("EVENT_NOEPOLL", "1", 1);
  setenv("EVENT_NOPOLL", "1", 1);
  serve();
  unsetenv("EVENT_NOPOLL");
  serve();
  unsetenv("EVENT_NOEPOLL");
  serve();
  return 0;
}
