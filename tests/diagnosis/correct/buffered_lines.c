/* The pipe is at its end at once, while stdio still holds lines. */
#include "../common.h"

static struct event reader;

static void on_line(int fd, short what, void* stream) {
  char line[8];
  if (!fgets(line, sizeof line, stream)) event_del(&reader);
}

int main(void) {
  int ends[2];
  pipe(ends);
  for (int i = 0; i < 100; ++i) write(ends[1], "x\n", 2);
  close(ends[1]);
  event_init();
  event_set(&reader, ends[0], EV_READ | EV_PERSIST, on_line, fdopen(ends[0], "r"));
  event_add(&reader, NULL);
  event_dispatch();
}
