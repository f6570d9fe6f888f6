/* Runs one loop five times. It ends differently each time. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static void breaker(int fd, short what, void *arg) {
  event_loopbreak();
  puts("breaker");
}

static void quitter(int fd, short what, void *arg) {
  event_loopexit(NULL);
  puts("quitter");
}

static void other(int fd, short what, void *arg) {
  puts("other");
}

static void late(int fd, short what, void *arg) {
  puts("late");
}

static void last(int fd, short what, void *arg) {
  puts("last");
}

static void after(struct event *ev, int ms,
                  void (*call)(int, short, void *)) {
  struct timeval delay = {ms / 1000, ms % 1000 * 1000};
  evtimer_set(ev, call, NULL);
  evtimer_add(ev, &delay);
}

int main(void) {
  static struct event timers[5];
  event_init();
  after(&timers[0], 10, breaker);
  after(&timers[1], 20, quitter);
  after(&timers[2], 30, other);
  after(&timers[3], 1000, late);
  after(&timers[4], 2000, last);
  usleep(100 * 1000); /* now three are overdue */

  printf("run 1 gave %d\n", event_dispatch());
  printf("run 2 gave %d\n", event_dispatch());
  printf("run 3 gave %d\n", event_loop(EVLOOP_NONBLOCK));
  printf("run 4 gave %d\n", event_loop(EVLOOP_ONCE));
  printf("run 5 gave %d\n", event_dispatch());
  return 0;
}
