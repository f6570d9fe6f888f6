/* With USE_REINSERT_TIMEOUT, event_add_nolock_ moves a deadline with one sift instead of two. In
 * libevent that is a switch for the compiler; loopscope reads it from the environment. */
#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>

static void on_timer(evutil_socket_t fd, short what, void* name) {
  puts(name);
}

int main(void) {
  setenv("EVENT_USE_REINSERT_TIMEOUT", "1", 1); /* remove this line to see the usual way */
  struct event_base* base = event_base_new();
  char* names[] = {"first", "second", "third"};
  struct event* timers[3];
  for (int i = 0; i < 3; ++i) {
    const struct timeval delay = {0, 10000 * (i + 1)};
    timers[i] = evtimer_new(base, on_timer, names[i]);
    event_add(timers[i], &delay);
  }
  const struct timeval last = {0, 50000};
  event_add(timers[0], &last); /* it sinks from the top */

  event_base_dispatch(base);
  for (int i = 0; i < 3; ++i) event_free(timers[i]);
  event_base_free(base);
  return 0;
}
