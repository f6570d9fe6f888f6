/* One number serves many connections. Some are deleted just after the close, one never. */
#include "../common.h"

int main(void) {
  struct event reader;
  event_init();
  for (int i = 0; i < 40; ++i) {
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    close(ends[1]);
    event_set(&reader, ends[0], EV_READ | EV_WRITE | EV_PERSIST, nothing, NULL);
    event_add(&reader, NULL);
    event_loop(EVLOOP_ONCE);
    if (i % 2 == 0) event_del(&reader);
    close(ends[0]);
    if (i < 39) event_del(&reader);
  }
}
