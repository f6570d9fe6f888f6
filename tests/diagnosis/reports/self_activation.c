/* A callback that activates its own event keeps the loop from ever waiting, so the timer never fires.
 * It runs until a limit on steps ends it. */
#include <event2/event.h>
static void again(evutil_socket_t fd, short what, void* self) { event_active(self, EV_WRITE, 0); }
static void stop(evutil_socket_t fd, short what, void* base) { event_base_loopbreak(base); }
int main(void) {
  struct event_base* base = event_base_new();
  struct timeval t = {0, 20000};
  evtimer_add(evtimer_new(base, stop, base), &t);
  event_active(event_new(base, -1, 0, again, event_self_cbarg()), EV_WRITE, 0);
  return event_base_dispatch(base);
}
