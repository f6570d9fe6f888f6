/* Only the kernel knows that something was written. */
#include "../common.h"

static struct event writer;
static int ends[2], calls;

static void on_writable(int fd, short what, void* unused) {
  char byte;
  if (fork() == 0) _exit(write(fd, "x", 1));
  wait(NULL);
  if (read(ends[1], &byte, 1) != 1 || ++calls == 30) event_del(&writer);
}

int main(void) {
  tcp_pair(ends);
  event_init();
  event_set(&writer, ends[0], EV_WRITE | EV_PERSIST, on_writable, NULL);
  event_add(&writer, NULL);
  event_dispatch();
}
