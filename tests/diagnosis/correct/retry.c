/* Timers that set themselves up again, stop themselves, or are never needed. */
#include "../common.h"

static void retry(int fd, short what, void* self) {
  static int tries;
  evtimer_set((struct event*)self, retry, self);
  if (++tries < 40) evtimer_add(self, ms(0));
}

static void poll_again(int fd, short what, void* self) {
  static int polls;
  if (++polls < 5) event_add(self, ms(0));
}

static void stop(int fd, short what, void* self) {
  event_del(self);
}

int main(void) {
  struct event retrying, polling, stopping, spare;
  event_init();
  evtimer_set(&retrying, retry, &retrying);
  event_set(&polling, -1, EV_PERSIST, poll_again, &polling);
  event_set(&stopping, -1, EV_PERSIST, stop, &stopping);
  evtimer_set(&spare, nothing, NULL);
  event_loop(EVLOOP_NONBLOCK);
  evtimer_add(&retrying, ms(1));
  evtimer_add(&polling, ms(0));
  evtimer_add(&stopping, ms(1));
  event_dispatch();
  event_dispatch();
}
