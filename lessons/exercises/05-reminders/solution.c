/* Three reminders, which are set in no special order. */
#include <event.h>
#include <stdio.h>
#include <stdlib.h>

static void remind(int fd, short what, void *text) {
  puts(text);
}

static void remind_in(int seconds, char *text) {
  static struct event timers[3];
  static int used;
  struct event *timer = &timers[used++];
  struct timeval delay = {seconds, 0};
  evtimer_set(timer, remind, text);
  evtimer_add(timer, &delay);
}

int main(void) {
  event_init();
  remind_in(2, "Pour the tea.");
  remind_in(3, "Now drink it.");
  remind_in(1, "Boil the kettle.");
  event_dispatch();
  return 0;
}
