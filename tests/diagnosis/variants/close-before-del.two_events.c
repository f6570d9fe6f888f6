/* A socket is closed, and its two events are deleted just afterwards. */
#include "../common.h"

static struct event reader, writer;

static void finish(int fd, short what, void* arg) {
#ifdef FIXED
  event_del(&reader);
  event_del(&writer);
#endif
  close(fd); /* HERE */
  event_del(&reader);
  event_del(&writer);
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  event_init();
  event_set(&reader, ends[0], EV_READ | EV_PERSIST, nothing, NULL);
  event_set(&writer, ends[0], EV_WRITE | EV_PERSIST, finish, NULL);
  event_add(&reader, NULL);
  event_add(&writer, NULL);
  event_dispatch();
}
