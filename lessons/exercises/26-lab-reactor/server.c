/* An alarm clock, on your reactor. Its argument is how many
   clients it takes. They are numbered from 1, and may say:
     ring MS N   send me "ring MS" N times, MS apart
     hush MS     after MS, cancel my alarms
     work MS     keep the server busy for so long
     later MS    after MS, keep it busy for 30 ms
     nap MS      keep it busy for 30 ms, and then "ring MS 1"
     kick N      close client N
   Anything else is echoed. Each read is one request. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"
#include "reactor.h"

static struct client {
  int fd; /* -1 once it has gone */
} clients[4];

static struct alarm {
  struct client *owner;
  int timer; /* 0 unless it is set */
  int ms, rings_left, was_cancelled;
} alarms[MOST_TIMERS];

static int arrivals, places, alarms_made;

/* loopscope shows this, and fails the run. */
static void require(int holds, const char *rule) {
  if (holds) return;
  fprintf(stderr, "broken rule: %s\n", rule);
  exit(1);
}

static void set(struct alarm *a, timer_handler *handler) {
  a->timer = reactor_after(a->ms, handler, a);
  require(a->timer > 0, "reactor_after returns a number above "
          "zero. Here it has not.");
}

static void unset(struct alarm *a) {
  require(!a->was_cancelled, "A timer is called once, and not "
          "if it is cancelled. This one was cancelled.");
  require(a->timer, "A timer is called once, and not if it is "
          "cancelled. This one has run already.");
  a->timer = 0;
}

/* An alarm outlives its client. */
static void on_ring(void *arg) {
  struct alarm *a = arg;
  char text[32];
  unset(a);
  int n = sprintf(text, "ring %d\n", a->ms);
  fputs(text, stdout);
  if (a->owner->fd >= 0)
    send(a->owner->fd, text, n, MSG_NOSIGNAL);
  if (--a->rings_left > 0) set(a, on_ring);
}

static void on_hush(void *arg) {
  struct alarm *hush = arg;
  unset(hush);
  for (struct alarm *a = alarms; a < alarms + alarms_made; a++) {
    if (a->owner != hush->owner || !a->timer) continue;
    reactor_cancel(a->timer);
    a->timer = 0;
    a->was_cancelled = 1;
  }
}

static struct alarm *new_alarm(struct client *c, int ms, int n) {
  if (alarms_made == MOST_TIMERS) errx(1, "too many alarms");
  alarms[alarms_made] = (struct alarm){c, 0, ms, n};
  return &alarms[alarms_made++];
}

static void work(int ms) {
  usleep(1000 * ms);
}

static void on_later(void *arg) {
  unset(arg);
  work(30);
}

static void nap(struct client *c, int ms) {
  work(30);
  set(new_alarm(c, ms, 1), on_ring);
}

static void drop(struct client *c) {
  if (c->fd < 0) return;
  reactor_remove(c->fd);
  close(c->fd);
  c->fd = -1;
}

static void on_client(int fd, void *arg) {
  struct client *c = arg;
  require(c && c->fd >= 0, "A handler that has been removed is "
          "not called. on_client is called for a client that "
          "has gone.");
  require(c->fd == fd, "A handler gets its own descriptor and "
          "argument. on_client gets another client's.");
  char text[32] = "";
  int ms, n, size = read(fd, text, sizeof text - 1);
  require(size >= 0 || errno != EAGAIN, "A handler is called "
          "only if its descriptor was ready. on_client finds "
          "nothing to read. Was the event for an earlier "
          "client with the same descriptor?");
  if (size <= 0)
    drop(c);
  else if (sscanf(text, "ring %d %d", &ms, &n) == 2)
    set(new_alarm(c, ms, n), on_ring);
  else if (sscanf(text, "hush %d", &ms) == 1)
    set(new_alarm(c, ms, 1), on_hush);
  else if (sscanf(text, "work %d", &ms) == 1)
    work(ms);
  else if (sscanf(text, "later %d", &ms) == 1)
    set(new_alarm(c, ms, 1), on_later);
  else if (sscanf(text, "nap %d", &ms) == 1)
    nap(c, ms);
  else if (sscanf(text, "kick %d", &n) != 1)
    send(fd, text, size, MSG_NOSIGNAL);
  else if (n >= 1 && n <= arrivals)
    drop(&clients[n - 1]);
}

/* The listener stays open after it has been removed. */
static void on_door(int listener, void *arg) {
  require(arrivals < places, "A handler that has been removed "
          "is not called. on_door is called again.");
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  require(fd >= 0, "A handler is called only if its descriptor "
          "was ready. on_door finds nobody to accept.");
  clients[arrivals].fd = fd;
  reactor_add(fd, on_client, &clients[arrivals]);
  if (++arrivals == places) reactor_remove(listener);
}

int main(int argc, char **argv) {
  places = argc > 1 ? atoi(argv[1]) : 2;
  if (places < 1 || places > 4) errx(1, "1 to 4 clients");
  reactor_add(listen_on_loopback(SOCK_NONBLOCK), on_door, NULL);
  reactor_run();
  return 0;
}
