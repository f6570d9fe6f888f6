/* Waits for SIGUSR1 twice. The lesson sends both signals. */
#include <event.h>
#include <signal.h>
#include <stdio.h>

static struct event timer, usr1;
static int seen;

static void tick(int fd, short what, void *arg) {
  puts("tick");
}

static void on_usr1(int number, short what, void *arg) {
  printf("SIGUSR1 number %d\n", ++seen);
  if (seen == 2) signal_del(&usr1);
}

int main(void) {
  struct timeval two_seconds = {2, 0};
  event_init();

  evtimer_set(&timer, tick, NULL);
  evtimer_add(&timer, &two_seconds);

  signal_set(&usr1, SIGUSR1, on_usr1, NULL);
  signal_add(&usr1, NULL);

  event_dispatch();
  return 0;
}
