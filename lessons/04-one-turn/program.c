/* A line of input and a timer, ready at the same moment. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event input, tick_ev, reply_ev;
static struct timeval one_second = {1, 0}, no_delay = {0, 0};

static void tick(int fd, short what, void *arg) { puts("tick"); }
static void reply(int fd, short what, void *a) { puts("reply"); }

static void on_line(int fd, short what, void *arg) {
  char line[64];
  int n = read(fd, line, sizeof line);
  if (n > 0) {
    printf("line: %.*s", n, line);
    evtimer_add(&reply_ev, &no_delay);
  } else {
    event_del(&input); /* the input has ended */
  }
}

int main(void) {
  event_init();
  evtimer_set(&reply_ev, reply, NULL);
  evtimer_set(&tick_ev, tick, NULL);
  evtimer_add(&tick_ev, &one_second);
  event_set(&input, 0, EV_READ | EV_PERSIST, on_line, NULL);
  event_add(&input, NULL);
  event_dispatch();
  puts("loop over");
  return 0;
}
