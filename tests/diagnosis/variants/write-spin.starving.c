/* A one-shot event adds itself again whether or not it has data, and so starves a timer. */
#include "../common.h"

static void flush(int fd, short what, void* self) {
  static int calls;
#ifdef FIXED
  if (calls == 2) return;
#endif
  if (calls++ < 2) write(fd, "x", 1);
  if (calls < 300) event_add(self, NULL); /* HERE */
}

int main(void) {
  static struct event writer, timer;
  int ends[2];
  pipe(ends);
  event_init();
  event_priority_init(2);
  event_set(&writer, ends[1], EV_WRITE, flush, &writer);
  event_priority_set(&writer, 0);
  event_add(&writer, NULL);
  evtimer_set(&timer, nothing, NULL);
  evtimer_add(&timer, ms(0));
  event_dispatch();
}
