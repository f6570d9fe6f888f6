/* Three timers of one duration share a list. Only the first makes event_add_nolock_ touch the heap,
 * by adding the list's own timer at an absolute time. */
#include <event2/event.h>
#include <stdio.h>

static void on_idle(evutil_socket_t fd, short what, void* name) {
  printf("%s was idle for too long\n", (const char*)name);
}

int main(void) {
  struct event_base* base = event_base_new();
  const struct timeval duration = {0, 50000};
  const struct timeval* common = event_base_init_common_timeout(base, &duration);

  char* names[] = {"first", "second", "third"};
  struct event* clients[3];
  for (int i = 0; i < 3; ++i) {
    clients[i] = evtimer_new(base, on_idle, names[i]);
    event_add(clients[i], common);
  }
  event_add(clients[0], common); /* it was heard from: to the back of the list */

  event_base_dispatch(base);
  for (int i = 0; i < 3; ++i) event_free(clients[i]);
  event_base_free(base);
  return 0;
}
