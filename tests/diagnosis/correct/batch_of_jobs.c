/* A batch of tiny jobs runs one after another, and a less urgent event is queued to follow it. */
#include "../common.h"

static void next_job(int fd, short what, void* self) {
  static int done;
  if (++done < 1700) event_active(self, EV_TIMEOUT, 1);
}

int main(void) {
  static struct event batch, summary;
  event_init();
  event_priority_init(2);
  evtimer_set(&batch, next_job, &batch);
  event_priority_set(&batch, 0);
  evtimer_set(&summary, nothing, NULL);
  event_active(&summary, EV_TIMEOUT, 1);
  event_active(&batch, EV_TIMEOUT, 1);
  event_dispatch();
}
