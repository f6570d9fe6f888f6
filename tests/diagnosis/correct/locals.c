/* Local events that outlive their use, and a loop that is broken and started again. */
#include "../common.h"

static void stop(int fd, short what, void* arg) {
  event_loopbreak();
}

static void add(struct event* timer, int delay) {
  evtimer_set(timer, stop, NULL);
  evtimer_add(timer, ms(delay));
}

static void run_a_while(void) {
  struct event limit, unreached;
  add(&limit, 1);
  add(&unreached, 5000);
  event_dispatch();
  evtimer_del(&unreached);
}

int main(void) {
  event_init();
  for (int i = 0; i < 3; ++i) run_a_while();
  struct event* left_behind = malloc(sizeof *left_behind);
  add(left_behind, 5000);
  free(left_behind);
}
