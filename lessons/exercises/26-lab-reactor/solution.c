/* A reactor on epoll, with no library under it. */
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <time.h>
#include "reactor.h"

static struct watch {
  fd_handler *handler;
  void *arg;
  int is_ready; /* in the batch that is being dispatched */
} watches[MOST_FDS];

static struct timer {
  int id; /* later ones are greater; 0 in a free slot */
  long deadline;
  timer_handler *handler;
  void *arg;
} timers[MOST_TIMERS];

static int epoll = -1, watch_count, last_id;

static long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int epoll_set(void) {
  if (epoll < 0) epoll = epoll_create1(0);
  return epoll;
}

void reactor_add(int fd, fd_handler *handler, void *arg) {
  struct epoll_event wanted = {EPOLLIN, {.fd = fd}};
  if (epoll_ctl(epoll_set(), EPOLL_CTL_ADD, fd, &wanted) < 0)
    err(1, "cannot watch fd %d", fd);
  watches[fd] = (struct watch){handler, arg};
  watch_count++;
}

void reactor_remove(int fd) {
  epoll_ctl(epoll_set(), EPOLL_CTL_DEL, fd, NULL);
  watches[fd].is_ready = 0;
  watch_count--;
}

int reactor_after(int ms, timer_handler *handler, void *arg) {
  struct timer *t = timers;
  while (t->id) t++;
  *t = (struct timer){++last_id, now_ms() + ms, handler, arg};
  return t->id;
}

void reactor_cancel(int timer) {
  for (int i = 0; i < MOST_TIMERS; i++)
    if (timers[i].id == timer) timers[i].id = 0;
}

static struct timer *earliest(void) {
  struct timer *best = NULL;
  for (struct timer *t = timers; t < timers + MOST_TIMERS; t++) {
    if (!t->id) continue;
    if (!best || t->deadline < best->deadline ||
        (t->deadline == best->deadline && t->id < best->id))
      best = t;
  }
  return best;
}

/* To epoll_wait, any number below zero means "no limit". */
static int time_to_wait(void) {
  if (!earliest()) return -1;
  long left = earliest()->deadline - now_ms();
  return left > 0 ? left : 0;
}

/* Looks afresh each time: a handler may set or cancel timers. */
static void run_timers(void) {
  long now = now_ms();
  struct timer *due;
  while ((due = earliest()) && due->deadline <= now) {
    due->id = 0;
    due->handler(due->arg);
  }
}

static void dispatch(struct epoll_event *ready, int count) {
  for (int i = 0; i < count; i++)
    watches[ready[i].data.fd].is_ready = 1;
  for (int i = 0; i < count; i++) {
    int fd = ready[i].data.fd;
    if (!watches[fd].is_ready) continue;
    watches[fd].handler(fd, watches[fd].arg);
  }
}

void reactor_run(void) {
  while (watch_count > 0 || earliest()) {
    struct epoll_event ready[16];
    int n = epoll_wait(epoll_set(), ready, 16, time_to_wait());
    if (n < 0 && errno != EINTR) err(1, "epoll_wait");
    dispatch(ready, n);
    run_timers();
  }
}
