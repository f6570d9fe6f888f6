/* A pipe is read with stdio, by a one-shot event that adds itself again. */
#include "../common.h"

static struct event reader;

static void on_line(int fd, short what, void* stream) { /* HERE */
  static int calls;
  char line[64];
  fread(line, 1, sizeof line, stream);
#ifdef FIXED
  if (feof(stream)) return;
#endif
  if (++calls < 100) event_add(&reader, NULL);
}

int main(void) {
  int ends[2];
  pipe(ends);
  write(ends[1], "one\n", 4);
  close(ends[1]);
  event_init();
  event_set(&reader, ends[0], EV_READ, on_line, fdopen(ends[0], "r"));
  event_add(&reader, NULL);
  event_dispatch();
}
