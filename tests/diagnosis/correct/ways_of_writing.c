/* Each way of writing has 30 calls in a row, and the other end reads all at once. */
#include <sys/syscall.h>

#include "../common.h"

/* _GNU_SOURCE would come too late, after a header that the test includes first. */
int fputs_unlocked(const char* text, FILE* stream);
ssize_t pwritev2(int fd, const struct iovec* parts, int count, off_t offset, int flags);

static struct event writer;
static int ends[2], copy, calls;
static FILE* stream;

static void on_writable(int fd, short what, void* unused) {
  char line[8] = "hi\n";
  switch (calls++ / 30) {
    case 0: fputs_unlocked(line, stream), fflush_unlocked(stream); break;
    case 1: putc_unlocked('x', stream), fflush(NULL); break;
    case 2: pwritev2(fd, &(struct iovec){line, 3}, 1, -1, 0); break;
    case 3: syscall(SYS_write, fd, line, 3); break;
    case 4: write(copy, line, 3); break;
    default: event_del(&writer); return;
  }
  read(ends[1], line, sizeof line);
}

int main(void) {
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  copy = fcntl(dup(ends[0]), F_DUPFD, 20);
  stream = fdopen(dup(ends[0]), "w");
  event_init();
  event_set(&writer, ends[0], EV_WRITE | EV_PERSIST, on_writable, NULL);
  event_add(&writer, NULL);
  event_dispatch();
}
