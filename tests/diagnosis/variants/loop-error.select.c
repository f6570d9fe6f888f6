/* A watched descriptor is closed by a raw system call, and select fails. */
#include "../common.h"

int main(void) {
  int ends[2];
  setenv("EVENT_NOEPOLL", "1", 1);
  setenv("EVENT_NOPOLL", "1", 1);
  pipe(ends);
  event_init();
  event_once(ends[0], EV_READ, nothing, NULL, ms(1));
#ifndef FIXED
  syscall(SYS_close, ends[0]);
#endif
  event_dispatch(); /* HERE */
}
