/* Answers each request with a big reply. It stops when its
   last client has left. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "listen.h"

struct client {
  struct event reader, writer;
  int sent; /* how much of the reply has gone */
};

static char reply[100000];
static struct event door;
static int arrivals, clients;

static void drop(int fd, struct client *c) {
  event_del(&c->reader);
  event_del(&c->writer);
  close(fd);
  free(c);
  if (--clients == 0) event_del(&door);
}

static void on_write(int fd, short what, void *arg) {
  struct client *c = arg;
  int left = sizeof reply - c->sent;
  int n = send(fd, reply + c->sent, left, MSG_NOSIGNAL);
  if (n < 0) {
    if (errno != EAGAIN) drop(fd, c);
    return;
  }
  printf("fd %d: sent %d of %d\n", fd, n, left);
  c->sent += n;
  if (n == left) {
    event_del(&c->writer);
    event_add(&c->reader, NULL);
  }
}

static void on_read(int fd, short what, void *arg) {
  struct client *c = arg;
  char request[64];
  int n = read(fd, request, sizeof request);
  if (n > 0) {
    c->sent = 0;
    event_del(&c->reader);
    event_add(&c->writer, NULL);
  } else if (n == 0 || errno != EAGAIN) {
    drop(fd, c);
  }
}

static void name(struct client *c) {
  if (++arrivals > 2) return;
  int first = arrivals == 1;
  loopscope_name(&c->reader, first ? "from_alice" : "from_bob");
  loopscope_name(&c->writer, first ? "to_alice" : "to_bob");
}

static void on_accept(int listener, short what, void *arg) {
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *c = malloc(sizeof *c);
  if (!c) err(1, "malloc");
  name(c);
  event_set(&c->reader, fd, EV_READ | EV_PERSIST, on_read, c);
  event_set(&c->writer, fd, EV_WRITE | EV_PERSIST, on_write, c);
  event_add(&c->reader, NULL);
  clients++;
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  memset(reply, 'x', sizeof reply);
  event_init();
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_add(&door, NULL);
  event_dispatch();
  return 0;
}
