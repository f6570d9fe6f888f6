#include <arpa/inet.h>
#include <event.h>

static struct event timer, door;
static struct timeval second = {1, 0};

static void ring(int fd, short what, void* arg) {
  /* again */
}

static void greet(int fd, short what, void* arg) {
  send(accept(fd, 0, 0), "hii", 3, 0);
  event_loopexit(&second);
}

int main(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(fd, (struct sockaddr*)&at, sizeof at) || listen(fd, 1)) return 1;
  event_init();
  event_set(&door, fd, EV_READ, greet, 0);
  event_add(&door, 0);
  evtimer_set(&timer, ring, 0);
  evtimer_add(&timer, &second);
  event_dispatch();
  return 0;
}
