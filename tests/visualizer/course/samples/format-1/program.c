#include <event.h>
#include <signal.h>
#include <stdio.h>

static void late(int fd, short what, void *arg) { puts("晚"); }
static void soon(int fd, short what, void *arg) { puts("早"); }
static void on_usr1(int fd, short what, void *arg) {}

int main(void) {
  static struct event a, b, c;
  struct timeval long_wait = {2, 0}, short_wait = {1, 0};
  event_init();
  event_set(&c, SIGUSR1, EV_SIGNAL, on_usr1, NULL);
  event_add(&c, NULL);
  evtimer_set(&a, late, NULL);
  evtimer_add(&a, &long_wait);
  evtimer_set(&b, soon, NULL);
  evtimer_add(&b, &short_wait);
  event_dispatch();
  return 0;
}
