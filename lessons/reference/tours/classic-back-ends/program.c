/* The same two events on each back end in turn. */
#include <event.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static struct event reader, writer;

static void on_read(int fd, short what, void *arg) {
  event_del(&reader);
}

static void on_write(int fd, short what, void *arg) {
  if (write(fd, "x", 1) != 1) exit(1);
}

static void exchange(void) {
  int pair[2];
  struct event_base *base = event_init();
  socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  event_set(&reader, pair[0], EV_READ | EV_PERSIST, on_read, 0);
  event_set(&writer, pair[1], EV_WRITE, on_write, 0);
  event_add(&reader, NULL);
  event_add(&writer, NULL);
  event_dispatch();
  event_base_free(base);
  close(pair[0]);
  close(pair[1]);
}

int main(void) {
  exchange();
  setenv("EVENT_NOEPOLL", "1", 1);
  exchange();
  setenv("EVENT_NOPOLL", "1", 1);
  exchange();
  return 0;
}
