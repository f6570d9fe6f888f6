/* A callback activates something more urgent while another of its own priority waits. */
#include <event.h>
#include <stddef.h>

static struct event events[3];

static void urgent(int fd, short what, void *arg) {}
static void second(int fd, short what, void *arg) {}
static void first(int fd, short what, void *arg) { event_active(&events[2], EV_READ, 1); }

int main(void) {
  event_init();
  event_priority_init(2);
  evtimer_set(&events[0], first, NULL);
  evtimer_set(&events[1], second, NULL);
  evtimer_set(&events[2], urgent, NULL);
  event_priority_set(&events[2], 0);
  event_active(&events[0], EV_READ, 1);
  event_active(&events[1], EV_READ, 1);
  return event_dispatch() - 1;
}
