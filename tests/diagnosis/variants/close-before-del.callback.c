/* The callback closes its connection, and leaves the persistent event behind. */
#include "../common.h"

static void on_data(int fd, short what, void* self) {
#ifdef FIXED
  event_del(self);
#endif
  close(fd); /* HERE */
}

int main(void) {
  event_init();
  for (int i = 0; i < 5; ++i) {
    int ends[2];
    tcp_pair(ends);
    close(ends[1]);
    struct event* ev = malloc(sizeof *ev);
    event_set(ev, ends[0], EV_READ | EV_PERSIST, on_data, ev);
    event_add(ev, NULL);
  }
  event_loopexit(ms(50));
  event_dispatch();
}
