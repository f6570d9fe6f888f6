/* An editor, which saves its documents when it is told to end. */
#include <event.h>
#include <signal.h>
#include <stdio.h>

static char *names[] = {"notes", "letter", "poem"};
static struct event saves[3], clock_timer, term;
static struct timeval one_second = {1, 0};

static void tick(int fd, short what, void *arg) {
  evtimer_add(&clock_timer, &one_second);
}

static void save(int fd, short what, void *name) {
  printf("Saved the %s.\n", (char *)name);
}

static void on_term(int number, short what, void *arg) {
  for (int i = 0; i < 3; i++) event_active(&saves[i], 0, 1);
  event_loopexit(NULL);
}

int main(void) {
  event_init();
  for (int i = 0; i < 3; i++)
    evtimer_set(&saves[i], save, names[i]);
  evtimer_set(&clock_timer, tick, NULL);
  evtimer_add(&clock_timer, &one_second);
  signal_set(&term, SIGTERM, on_term, NULL);
  signal_add(&term, NULL);
  event_dispatch();
  return 0;
}
