/* A proxy. For each client it connects to the origin, and then
   passes bytes both ways. It stops after two clients. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event2/event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include "origin.h"

/* One direction. It is either reading or writing. */
struct relay {
  struct session *session;
  struct event *reader, *writer;
  char bytes[32768];
  int held, sent;
};

struct session {
  int client, origin;
  struct relay up, down;
};

static struct event_base *base;
static struct event *door;
static int arrivals;

static void finish(struct session *s) {
  struct event *all[] = {s->up.reader, s->up.writer,
                         s->down.reader, s->down.writer};
  for (int i = 0; i < 4; i++)
    if (all[i]) event_free(all[i]);
  close(s->client);
  close(s->origin);
  free(s);
}

static void on_read(int fd, short what, void *arg) {
  struct relay *r = arg;
  int n = read(fd, r->bytes, sizeof r->bytes);
  if (n > 0) {
    r->held = n;
    r->sent = 0;
    event_del(r->reader); /* until these are passed on */
    event_add(r->writer, NULL);
  } else if (n == 0 || errno != EAGAIN) {
    finish(r->session);
  }
}

static void on_write(int fd, short what, void *arg) {
  struct relay *r = arg;
  int n = send(fd, r->bytes + r->sent, r->held - r->sent,
               MSG_NOSIGNAL);
  if (n < 0) {
    if (errno != EAGAIN) finish(r->session);
  } else if ((r->sent += n) == r->held) {
    event_del(r->writer);
    event_add(r->reader, NULL);
  }
}

static struct event *named(const char *name, struct event *ev) {
  if (arrivals == 1) loopscope_name(ev, name);
  return ev;
}

/* The service: it does not care who connected to whom. */
static void serve(struct session *s) {
  short in = EV_READ | EV_PERSIST, out = EV_WRITE | EV_PERSIST;
  s->up.session = s->down.session = s;
  s->up.reader = named("from_alice",
      event_new(base, s->client, in, on_read, &s->up));
  s->up.writer = named("to_origin",
      event_new(base, s->origin, out, on_write, &s->up));
  s->down.reader = named("from_origin",
      event_new(base, s->origin, in, on_read, &s->down));
  s->down.writer = named("to_alice",
      event_new(base, s->client, out, on_write, &s->down));
  event_add(s->up.reader, NULL);
  event_add(s->down.reader, NULL);
}

/* The connector, second half: how did it go? */
static void on_connect(int fd, short what, void *s) {
  int error = ETIMEDOUT;
  socklen_t size = sizeof error;
  if (what & EV_WRITE)
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size);
  puts(error ? strerror(error) : "Connected");
  if (error) finish(s);
  else serve(s);
}

/* The connector, first half: begin, and do not wait. */
static void connect_to_origin(struct session *s) {
  struct timeval patience = {3, 0};
  s->origin = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  setsockopt(s->origin, SOL_SOCKET, SO_RCVBUF,
             &(int){SOCKET_BUFFER}, sizeof(int));
  int result = connect(s->origin, (void *)&origin_address,
                       sizeof origin_address);
  if (result < 0 && errno != EINPROGRESS) finish(s);
  else event_base_once(base, s->origin, EV_WRITE, on_connect, s,
                       &patience);
}

/* The acceptor. */
static void on_accept(int listener, short what, void *arg) {
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct session *s = calloc(1, sizeof *s);
  if (!s) err(1, "calloc");
  s->client = fd;
  if (++arrivals == 2) event_del(door);
  connect_to_origin(s);
}

int main(void) {
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  start_origin();
  base = event_base_new();
  door = event_new(base, listener, EV_READ | EV_PERSIST,
                   on_accept, NULL);
  event_add(door, NULL);
  event_base_dispatch(base);
  event_free(door);
  event_base_free(base);
  return 0;
}
