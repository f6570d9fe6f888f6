/* One child leaves the base alone, and one makes its own. */
#include "../common.h"

int main(void) {
  static struct event reader;
  int ends[2];
  pipe(ends);
  event_init();
  event_set(&reader, ends[0], EV_READ, nothing, NULL);
  event_add(&reader, NULL);
  if (fork() == 0) _exit(close(ends[0]));
  if (fork() == 0) {
    event_init();
    event_once(ends[1], EV_WRITE, nothing, NULL, NULL);
    event_dispatch();
    _exit(write(ends[1], "x", 1));
  }
  event_dispatch();
}
