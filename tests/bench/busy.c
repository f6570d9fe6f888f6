/* A loop that never ends, to be recorded up to a limit. Usage: busy few|crowd|churn
 *   few    100 timers that add themselves again
 *   crowd  the same with 100,000
 *   churn  100 timers, each of which is freed by its callback and replaced */
#include <event.h>
#include <stdlib.h>
#include <string.h>

static int churn;

static void start(struct event *ev);

static void add(struct event *ev) {
  struct timeval delay = {rand() % 1000, 1 + rand() % 999999};
  evtimer_add(ev, &delay);
}

static void tick(int fd, short what, void *ev) {
  if (!churn) return add(ev);
  free(ev);
  start(malloc(sizeof(struct event)));
}

static void start(struct event *ev) {
  evtimer_set(ev, tick, ev);
  add(ev);
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  churn = strcmp(argv[1], "churn") == 0;
  event_init();
  for (int left = strcmp(argv[1], "crowd") == 0 ? 100000 : 100; left > 0; left--)
    start(malloc(sizeof(struct event)));
  return event_dispatch();
}
