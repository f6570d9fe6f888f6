/* A null timeout is meant to cancel one that is running. */
#include "../common.h"

int main(void) {
  static struct event reader;
  int ends[2];
  pipe(ends);
  event_init();
  event_set(&reader, ends[0], EV_READ, nothing, NULL);
  event_add(&reader, ms(1));
#ifdef FIXED
  event_del(&reader);
#endif
  event_add(&reader, NULL); /* HERE */
  event_loopexit(ms(20));
  event_dispatch();
}
