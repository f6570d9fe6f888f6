/* A listener accepts until there is nobody left, which a blocking socket never says. */
#include "../common.h"

#include <event2/listener.h>

static void greet(struct evconnlistener* listener, int fd, struct sockaddr* from, int size, void* arg) {
  close(fd);
}

int main(void) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int fd = socket(AF_INET, SOCK_STREAM, 0);
  bind(fd, (struct sockaddr*)&address, size);
  getsockname(fd, (struct sockaddr*)&address, &size);
#ifdef FIXED
  evutil_make_socket_nonblocking(fd);
#endif
  evconnlistener_new(event_init(), greet, NULL, 0, 1, fd); /* HERE */
  connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&address, size);
  event_loopexit(ms(100));
  event_dispatch();
}
