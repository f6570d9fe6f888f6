/* A long job, done in slices so that other events get a turn. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event job, bell;

static void crunch(int fd, short what, void *arg) {
  static int slices;
  usleep(100000); /* stands for 100 ms of computing */
  printf("slice %d\n", ++slices);
  struct timeval at_once = {0, 0};
  if (slices < 10) evtimer_add(&job, &at_once);
}

static void alarm_bell(int fd, short what, void *arg) {
  puts("Alarm!");
}

int main(void) {
  struct timeval soon = {0, 250000};
  event_init();
  event_priority_init(2);

  evtimer_set(&bell, alarm_bell, NULL);
  event_priority_set(&bell, 0);
  evtimer_add(&bell, &soon);

  evtimer_set(&job, crunch, NULL);
  event_active(&job, EV_TIMEOUT, 1);
  event_dispatch();
  return 0;
}
