/* A kitchen clock, and a toaster that a typed line starts. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event clock_timer, orders, toaster;
static struct timeval one_second = {1, 0};

static void tick(int fd, short what, void *arg) {
  static int seconds;
  printf("%d s\n", ++seconds);
  if (seconds < 5) evtimer_add(&clock_timer, &one_second);
}

static void pop(int fd, short what, void *arg) {
  puts("The toast is ready.");
}

static void on_order(int fd, short what, void *arg) {
  char line[64];
  if (read(fd, line, sizeof line) <= 0) return;
  puts("Toasting.");
  struct timeval two_seconds = {2, 0};
  evtimer_set(&toaster, pop, NULL);
  evtimer_add(&toaster, &two_seconds);
}

int main(void) {
  event_init();
  evtimer_set(&clock_timer, tick, NULL);
  evtimer_add(&clock_timer, &one_second);
  event_set(&orders, STDIN_FILENO, EV_READ, on_order, NULL);
  event_add(&orders, NULL);
  event_dispatch();
  return 0;
}
