/* A pipe only wakes the loop, so its byte is never read. */
#include "../common.h"

int main(void) {
  int ends[2];
  pipe(ends);
  event_init();
  event_once(ends[0], EV_READ, nothing, NULL, NULL);
  write(ends[1], "!", 1);
  event_dispatch();
}
