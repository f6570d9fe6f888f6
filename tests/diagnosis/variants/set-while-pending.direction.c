/* A persistent event turns from reading to writing in its own callback. */
#include "../common.h"

static void on_request(int fd, short what, void* self) {
#ifdef FIXED
  event_del(self);
#endif
  event_set(self, fd, EV_WRITE, nothing, NULL); /* HERE */
  event_add(self, NULL);
  event_loopbreak();
}

int main(void) {
  struct event* ev = malloc(sizeof *ev);
  int ends[2];
  tcp_pair(ends);
  write(ends[1], "?", 1);
  event_init();
  event_set(ev, ends[0], EV_READ | EV_PERSIST, on_request, ev);
  event_add(ev, NULL);
  event_dispatch();
}
