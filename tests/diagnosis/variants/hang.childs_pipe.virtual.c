/* A parent waits for the end of its child's output, and keeps the pipe's write end open itself. */
#include "../common.h"

int main(void) {
  int ends[2];
  pipe(ends);
  if (fork() == 0) _exit(0);
#ifdef FIXED
  close(ends[1]);
#endif
  wait(NULL);
  event_init();
  event_once(ends[0], EV_READ, nothing, NULL, NULL);
  event_dispatch(); /* HERE */
}
