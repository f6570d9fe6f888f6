/* Echoes for any number of clients, until it is ended. */
#include <arpa/inet.h>
#include <event.h>
#include <stdlib.h>
#include <unistd.h>

static void on_read(int fd, short what, void *reader) {
  char text[64];
  ssize_t size = read(fd, text, sizeof text);
  if (size > 0 && write(fd, text, size) == size) return;
  event_del(reader);
  free(reader);
  close(fd);
}

static void on_accept(int fd, short what, void *arg) {
  struct event *reader = malloc(sizeof *reader);
  event_set(reader, accept(fd, NULL, NULL), EV_READ | EV_PERSIST, on_read, reader);
  event_add(reader, NULL);
}

int main(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(fd, (struct sockaddr *)&at, sizeof at) < 0 || listen(fd, 16) < 0) return 1;
  struct event listener;
  event_init();
  event_set(&listener, fd, EV_READ | EV_PERSIST, on_accept, NULL);
  event_add(&listener, NULL);
  return event_dispatch();
}
