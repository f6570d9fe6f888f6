/* A callback closes its socket, and deletes its event just afterwards. */
#include "../common.h"

static void finish(int fd, short what, void* self) {
#ifdef FIXED
  event_del(self);
#endif
  close(fd); /* HERE */
  event_del(self);
}

int main(void) {
  static struct event writer;
  int ends[2];
  pipe(ends);
  event_init();
  event_set(&writer, ends[1], EV_WRITE | EV_PERSIST, finish, &writer);
  event_add(&writer, NULL);
  event_dispatch();
}
