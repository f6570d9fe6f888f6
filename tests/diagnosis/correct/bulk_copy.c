/* Always writable, and always writing, by each call that can. */
#include "../common.h"

static struct event writer, reader;
static FILE* stream;

static void put(int fd, short what, void* arg) {
  static int calls;
  struct iovec part = {"data", 4};
  struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
  switch (calls++ / 50) {
    case 0: write(fd, "data", 4); break;
    case 1: send(fd, "data", 4, MSG_DONTWAIT); break;
    case 2: writev(fd, &part, 1); break;
    case 3: sendmsg(fd, &message, 0); break;
    case 4: sendto(fd, "data", 4, 0, NULL, 0); break;
    case 5: dprintf(fd, "%d", calls); break;
    case 6: fputs("data", stream); fflush(stream); break;
    default: event_del(&writer); shutdown(fd, SHUT_WR);
  }
}

/* It goes on reading long after the other end has closed. */
static void take(int fd, short what, void* arg) {
  char byte;
  if (read(fd, &byte, 1) == 0) event_del(&reader);
}

int main(void) {
  int ends[2];
  tcp_pair(ends);
  stream = fdopen(dup(ends[0]), "w");
  event_init();
  event_set(&writer, ends[0], EV_WRITE | EV_PERSIST, put, NULL);
  event_set(&reader, ends[1], EV_READ | EV_PERSIST, take, NULL);
  event_add(&writer, NULL);
  event_add(&reader, NULL);
  event_dispatch();
}
