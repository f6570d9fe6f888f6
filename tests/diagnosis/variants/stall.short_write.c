/* A write takes a part of a long reply, and the rest is forgotten. */
#include "../common.h"

static char reply[100000];
static int ends[2], sent;

static void send_more(int fd, short what, void* arg) {
  sent += write(fd, reply + sent, sizeof reply - sent); /* HERE */
#ifdef FIXED
  if (sent < sizeof reply) event_once(fd, EV_WRITE, send_more, NULL, NULL);
#endif
}

static void receive(int fd, short what, void* arg) {
  static int got;
  got += read(fd, reply, sizeof reply);
#ifdef FIXED
  if (got < sizeof reply) event_once(fd, EV_READ, receive, arg, NULL);
#endif
}

int main(void) {
  pipe(ends);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  event_init();
  event_once(ends[1], EV_WRITE, send_more, NULL, NULL);
  event_once(ends[0], EV_READ, receive, NULL, NULL);
  event_dispatch();
}
