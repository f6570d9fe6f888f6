/* A callback writes to a pipe that has no reader. */
#include "../common.h"

static void report(int fd, short what, void* arg) {
  write(*(int*)arg, "news", 4); /* HERE */
}

int main(void) {
  int ends[2];
#ifdef FIXED
  signal(SIGPIPE, SIG_IGN);
#endif
  pipe(ends);
  close(ends[0]);
  event_init();
  event_once(-1, EV_TIMEOUT, report, &ends[1], ms(0));
  event_dispatch();
}
