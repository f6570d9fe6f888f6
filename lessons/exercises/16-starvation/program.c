/* A long job, done in slices so that other events get a turn. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event job, bell;

static void crunch(int fd, short what, void *arg) {
  static int slices;
  usleep(100000); /* stands for 100 ms of computing */
  printf("slice %d\n", ++slices);
  if (slices < 10) event_active(&job, EV_TIMEOUT, 1);
}

static void alarm_bell(int fd, short what, void *arg) {
  puts("Alarm!");
}

int main(void) {
  struct timeval soon = {0, 250000};
  event_init();

  evtimer_set(&bell, alarm_bell, NULL);
  evtimer_add(&bell, &soon);

  evtimer_set(&job, crunch, NULL);
  event_active(&job, EV_TIMEOUT, 1);
  event_dispatch();
  return 0;
}
