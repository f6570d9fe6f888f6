/* Runs for ten seconds, and reloads its settings on SIGHUP. */
#include <event.h>
#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t hung_up;
static int running = 1;

static void note_signal(int number) {
  hung_up = 1;
}

static void reload(int number, short what, void *arg) {
  puts("Reloading.");
}

static void shut_down(int fd, short what, void *arg) {
  running = 0;
}

int main(void) {
  struct event closing_time;
  struct timeval ten_seconds = {10, 0};
  event_init();
  evtimer_set(&closing_time, shut_down, NULL);
  evtimer_add(&closing_time, &ten_seconds);

  signal(SIGHUP, note_signal);
  while (running) {
    if (hung_up) {
      hung_up = 0;
      reload(SIGHUP, 0, NULL);
    }
    event_loop(EVLOOP_ONCE);
  }
  return 0;
}
