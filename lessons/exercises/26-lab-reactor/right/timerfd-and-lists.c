/* A sorted list of timers behind one timerfd. A removed watch
   is freed only after its batch. */
#include <stdint.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>
#include "reactor.h"

struct watch {
  int fd;
  fd_handler *call;
  void *arg;
  struct watch *next_dead;
};
struct timer {
  int id;
  int64_t at;
  timer_handler *call;
  void *arg;
  struct timer *next;
};

static struct watch *by_fd[MOST_FDS], *dead;
static struct timer *first;
static int set = -1, bell, watched, ids;

static int64_t nanoseconds(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * INT64_C(1000000000) + t.tv_nsec;
}

static void on_bell(int fd, void *arg) {
  uint64_t rings;
  read(fd, &rings, sizeof rings);
  while (first && first->at <= nanoseconds()) {
    struct timer due = *first;
    reactor_cancel(due.id);
    due.call(due.arg);
  }
}

void reactor_add(int fd, fd_handler *handler, void *arg) {
  if (set < 0) set = epoll_create1(EPOLL_CLOEXEC);
  by_fd[fd] = malloc(sizeof(struct watch));
  *by_fd[fd] = (struct watch){fd, handler, arg};
  epoll_ctl(set, EPOLL_CTL_ADD, fd,
            &(struct epoll_event){EPOLLIN, {by_fd[fd]}});
  watched++;
}

void reactor_remove(int fd) {
  epoll_ctl(set, EPOLL_CTL_DEL, fd, NULL);
  by_fd[fd]->call = NULL;
  by_fd[fd]->next_dead = dead;
  dead = by_fd[fd];
  watched--;
}

int reactor_after(int ms, timer_handler *handler, void *arg) {
  struct timer *t = malloc(sizeof *t), **place = &first;
  int64_t at = nanoseconds() + ms * INT64_C(1000000);
  while (*place && (*place)->at <= at) place = &(*place)->next;
  *t = (struct timer){++ids, at, handler, arg, *place};
  *place = t;
  return t->id;
}

void reactor_cancel(int id) {
  struct timer **place = &first;
  while ((*place)->id != id) place = &(*place)->next;
  struct timer *gone = *place;
  *place = gone->next;
  free(gone);
}

void reactor_run(void) {
  bell = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
  reactor_add(bell, on_bell, NULL);
  while (watched > 1 || first) {
    int64_t at = first ? first->at : 0;
    struct itimerspec when = {{0}, {at / 1000000000, at % 1000000000}};
    timerfd_settime(bell, TFD_TIMER_ABSTIME, &when, NULL);
    struct epoll_event batch[8];
    for (int n = epoll_wait(set, batch, 8, -1); n-- > 0;) {
      struct watch *w = batch[n].data.ptr;
      if (w->call) w->call(w->fd, w->arg);
    }
    for (struct watch *w; (w = dead); free(w)) dead = w->next_dead;
  }
}
