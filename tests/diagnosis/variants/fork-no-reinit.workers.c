/* Several children run their copies of the loop, after the parent has run its own. */
#include "../common.h"

int main(void) {
  static struct event listener;
  int ends[2];
  tcp_pair(ends);
  struct event_base* base = event_init();
  event_set(&listener, ends[0], EV_READ | EV_PERSIST, nothing, NULL);
  event_add(&listener, NULL);
  for (int i = 0; i < 3; ++i) {
    if (fork() != 0) continue;
#ifdef FIXED
    event_reinit(base);
#endif
    event_base_loop(base, EVLOOP_NONBLOCK); /* HERE */
    _exit(0);
  }
  while (wait(NULL) > 0) {
  }
}
