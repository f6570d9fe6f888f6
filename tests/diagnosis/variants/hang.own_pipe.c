/* The loop waits for the end of a pipe whose other end the program keeps open. */
#include "../common.h"

static void drain(int fd, short what, void* self) {
  char text[16];
  if (read(fd, text, sizeof text) <= 0) event_del(self);
}

int main(void) {
  static struct event reader;
  int ends[2];
  pipe(ends);
  event_init();
  event_set(&reader, ends[0], EV_READ | EV_PERSIST, drain, &reader);
  event_add(&reader, NULL);
  write(ends[1], "all", 3);
#ifdef FIXED
  close(ends[1]);
#endif
  event_dispatch(); /* HERE */
}
