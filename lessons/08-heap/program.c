/* Five timers with different deadlines, then four that tie. */
#include <event.h>
#include <stdio.h>

static struct event timers[9];
static int used;

static void after(int ms, void (*call)(int, short, void *)) {
  struct timeval delay = {ms / 1000, ms % 1000 * 1000};
  struct event *timer = &timers[used++];
  evtimer_set(timer, call, NULL);
  evtimer_add(timer, &delay);
}

static void one(int fd, short what, void *arg) { puts("1"); }
static void two(int fd, short what, void *arg) { puts("2"); }
static void three(int fd, short what, void *arg) { puts("3"); }
static void four(int fd, short what, void *arg) { puts("4"); }

static void eggs(int fd, short what, void *arg) { puts("eggs"); }
static void tea(int fd, short what, void *arg) { puts("tea"); }
static void fish(int fd, short what, void *arg) { puts("fish"); }
static void rice(int fd, short what, void *arg) { puts("rice"); }

static void stew(int fd, short what, void *arg) {
  puts("stew");
  after(100, one);
  after(100, two);
  after(100, three);
  after(100, four);
}

int main(void) {
  event_init();
  after(700, rice);
  after(200, eggs);
  after(300, tea);
  after(800, stew);
  after(500, fish);
  event_dispatch();
  return 0;
}
