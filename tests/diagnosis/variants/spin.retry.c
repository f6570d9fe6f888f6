/* A callback tries a read again and again, instead of going back to the loop. */
#include "../common.h"

static void receive(int fd, short what, void* arg) {
  char byte;
  for (int tries = 0; tries < 2000; ++tries) {
    if (recv(fd, &byte, 1, MSG_DONTWAIT) == 1) continue; /* HERE */
#ifdef FIXED
    break;
#endif
  }
}

int main(void) {
  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  event_init();
  event_once(ends[0], EV_READ, receive, NULL, NULL);
  write(ends[1], "x", 1);
  event_dispatch();
}
