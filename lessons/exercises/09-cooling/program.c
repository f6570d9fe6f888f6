/* Bakes two cakes. Each must cool for 500 ms to be served. */
#include <event.h>
#include <stdio.h>

#include "oven.h" /* void bake(void), which is slow */

static struct event order, cooling, light;
static struct timeval one_second = {1, 0}, fifth = {0, 200000};

static void blink(int fd, short what, void *arg) {
  evtimer_add(&light, &fifth);
}

static void serve(int fd, short what, void *arg) {
  static int served;
  puts("Served.");
  if (++served < 2) evtimer_add(&order, &one_second);
  if (served == 2) evtimer_del(&light);
}

static void start(int fd, short what, void *arg) {
  struct timeval delay = {0, 500000};
  bake();
  evtimer_add(&cooling, &delay);
}

int main(void) {
  event_init();
  evtimer_set(&light, blink, NULL);
  evtimer_add(&light, &fifth);
  evtimer_set(&cooling, serve, NULL);
  evtimer_set(&order, start, NULL);
  evtimer_add(&order, &one_second);
  event_dispatch();
  return 0;
}
