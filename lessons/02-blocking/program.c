/* An echo server for two clients, with no event loop. */
#include <stdio.h>
#include <unistd.h>
#include "listen.h"

static void serve(int fd) {
  char text[64];
  int n;
  while ((n = read(fd, text, sizeof text)) > 0) {
    printf("echo: %.*s", n, text);
    send(fd, text, n, MSG_NOSIGNAL);
  }
  close(fd);
}

int main(void) {
  int listener = listen_on_loopback(0);
  for (int i = 1; i <= 2; i++) {
    int fd = accept(listener, NULL, NULL);
    printf("client %d accepted\n", i);
    serve(fd);
  }
  return 0;
}
