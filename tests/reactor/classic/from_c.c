/* Uses the headers as the oldest C does, with nothing included before them. */
#include <event.h>
#include <evutil.h>
#include <loopscope.h>

static void count(int fd, short what, void* calls) {
  if (fd == -1 && what == EV_TIMEOUT) ++*(int*)calls;
}

int timer_calls_from_c(void) {
  struct event_base* base = event_init();
  struct event timer;
  struct timeval soon;
  int calls = 0;

  evutil_timerclear(&soon);
  evtimer_set(&timer, count, &calls);
  loopscope_name(&timer, "timer");
  evtimer_add(&timer, &soon);
  if (evtimer_initialized(&timer) && evtimer_pending(&timer, NULL)) event_dispatch();
  event_base_free(base);
  return calls;
}
