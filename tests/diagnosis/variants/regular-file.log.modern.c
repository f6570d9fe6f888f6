/* A log file is watched for writing, while a timer keeps the loop alive. */
#include "../common.h"

int main(void) {
  struct event_base* base = event_base_new();
  int log = fileno(tmpfile());
#ifdef FIXED
  write(log, "started\n", 8);
#else
  event_add(event_new(base, log, EV_WRITE, nothing, NULL), NULL); /* HERE */
#endif
  event_base_loopexit(base, ms(1));
  event_base_dispatch(base);
}
