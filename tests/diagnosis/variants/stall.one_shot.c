/* An event without EV_PERSIST reads the first of two messages. */
#include "../common.h"

static void receive(int fd, short what, void* self) {
  char message[4];
  read(fd, message, sizeof message);
#ifdef FIXED
  if (message[0] == 'o') event_add(self, NULL);
#endif
}

int main(void) {
  static struct event reader;
  int ends[2];
  pipe(ends);
  event_init();
  event_set(&reader, ends[0], EV_READ, receive, &reader);
  event_add(&reader, NULL); /* HERE */
  write(ends[1], "one\ntwo\n", 8);
  event_dispatch();
}
