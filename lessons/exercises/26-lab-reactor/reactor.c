/* A reactor on epoll, with no library under it. */
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <time.h>
#include "reactor.h"

/* Descriptors are below MOST_FDS (64), and at most MOST_TIMERS
   (32) timers are set at once. A handler, which may call any of
   these functions but reactor_run, is one of:
     void fd_handler(int fd, void *arg);
     void timer_handler(void *arg); */

static long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Has the handler called whenever fd is readable. */
void reactor_add(int fd, fd_handler *handler, void *arg) {
  /* TODO: stage 1 */
}

/* Stops that at once. The caller may close fd afterwards. */
void reactor_remove(int fd) {
  /* TODO: stage 1 */
}

/* Has the handler called once, ms from now. Returns a number
   above zero that stands for the timer until then. */
int reactor_after(int ms, timer_handler *handler, void *arg) {
  /* TODO: stage 2 */
  return 1;
}

/* Stops a timer whose handler has not yet been called. */
void reactor_cancel(int timer) {
  /* TODO: stage 3 */
}

/* Returns when no descriptor and no timer is left. */
void reactor_run(void) {
  /* TODO: stage 1 */
}
