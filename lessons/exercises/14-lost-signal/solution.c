/* Runs for ten seconds, and reloads its settings on SIGHUP. */
#include <event.h>
#include <signal.h>
#include <stdio.h>

static struct event hang_up;

static void reload(int number, short what, void *arg) {
  puts("Reloading.");
}

static void shut_down(int fd, short what, void *arg) {
  signal_del(&hang_up);
}

int main(void) {
  struct event closing_time;
  struct timeval ten_seconds = {10, 0};
  event_init();
  evtimer_set(&closing_time, shut_down, NULL);
  evtimer_add(&closing_time, &ten_seconds);

  signal_set(&hang_up, SIGHUP, reload, NULL);
  signal_add(&hang_up, NULL);
  event_dispatch();
  return 0;
}
