/* A callback peeks at half a header, and leaves it for next time. */
#include "../common.h"

static void receive(int fd, short what, void* self) { /* HERE */
  static int calls;
  char header[8];
#ifdef FIXED
  recv(fd, header, sizeof header, 0);
  calls = 100;
#endif
  if (++calls > 100) event_del(self);
  recv(fd, header, sizeof header, MSG_PEEK | MSG_DONTWAIT);
}

int main(void) {
  static struct event reader;
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  event_init();
  event_set(&reader, ends[0], EV_READ | EV_PERSIST, receive, &reader);
  event_add(&reader, NULL);
  write(ends[1], "half", 4);
  event_dispatch();
}
