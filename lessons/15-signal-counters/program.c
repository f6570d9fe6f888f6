/* Six signals arrive before the loop has looked at any. */
#include <event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

extern volatile sig_atomic_t event_gotsig; /* in no header */
static struct event usr1, timer;

static void reload(int number, short what, void *arg) {
  printf("reload: ev_ncalls is %d\n", usr1.ev_ncalls);
}

static void close_log(int number, short what, void *self) {
  puts("close_log");
  signal_del(self);
  free(self);
}

static void tick(int fd, short what, void *arg) {
  puts("tick");
  signal_del(&usr1);
}

int main(void) {
  struct timeval second = {1, 0};
  struct event *usr2 = malloc(sizeof *usr2);
  event_init();
  signal_set(&usr1, SIGUSR1, reload, NULL);
  signal_set(usr2, SIGUSR2, close_log, usr2);
  evtimer_set(&timer, tick, NULL);
  signal_add(&usr1, NULL);
  signal_add(usr2, NULL);
  evtimer_add(&timer, &second);

  for (int i = 0; i < 3; i++) raise(SIGUSR2);
  for (int i = 0; i < 3; i++) raise(SIGUSR1);
  printf("event_gotsig is %d\n", event_gotsig);

  event_dispatch();
  return 0;
}
