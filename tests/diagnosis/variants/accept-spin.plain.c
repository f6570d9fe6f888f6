/* A plain event's accept fails for want of descriptors. */
#include "../common.h"
#include <sys/resource.h>

static void admit(int fd, short what, void* self) {
  static int calls;
  const int connection = accept(fd, NULL, NULL); /* HERE */
#ifdef FIXED
  if (connection < 0) calls = 100;
#endif
  if (++calls > 100) event_del(self);
}

int main(void) {
  static struct event listening;
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
  bind(listener, (struct sockaddr*)&address, size);
  listen(listener, 1);
  getsockname(listener, (struct sockaddr*)&address, &size);
  connect(client, (struct sockaddr*)&address, size);
  event_init();
  event_set(&listening, listener, EV_READ | EV_PERSIST, admit, &listening);
  event_add(&listening, NULL);
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32});
  while (dup(client) >= 0) {}
  event_dispatch();
}
