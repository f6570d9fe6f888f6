/* dup2 closes its target. */
#include "../common.h"

int main(void) {
  static struct event reader;
  int before[2], after[2];
  pipe(before);
  pipe(after);
  event_init();
  event_set(&reader, before[0], EV_READ, nothing, NULL);
#ifndef FIXED
  event_add(&reader, NULL);
#endif
  dup2(after[0], before[0]); /* HERE */
  event_add(&reader, NULL);
  event_loopexit(ms(5));
  event_dispatch();
}
