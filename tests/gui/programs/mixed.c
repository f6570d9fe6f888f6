/* Timers, priorities, standard input and a signal: something for every panel. */
#include <event.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static struct event timers[4], input, interrupt;

static void tick(int fd, short what, void *arg) { puts("tick"); }
static void retry(int fd, short what, void *arg) { puts("retry"); }
static void flush(int fd, short what, void *arg) { puts("flush"); }
static void idle(int fd, short what, void *arg) { puts("空闲"); }

static void on_input(int fd, short what, void *arg) {
  char line[64];
  int length = (int)read(fd, line, sizeof line);
  if (length > 0) printf("read %.*s", length, line);
  if (length == 0) puts("end of input"), event_del(&input);
}

static void on_int(int number, short what, void *arg) {
  puts("interrupted");
  event_del(&interrupt);
}

static void start(int timer, void (*callback)(int, short, void *), long ms, int priority) {
  struct timeval delay = {ms / 1000, ms % 1000 * 1000};
  evtimer_set(&timers[timer], callback, NULL);
  event_priority_set(&timers[timer], priority);
  evtimer_add(&timers[timer], &delay);
}

int main(void) {
  event_init();
  event_priority_init(3);
  start(0, idle, 5000, 2);
  start(1, flush, 300, 2);
  start(2, retry, 300, 0);
  start(3, tick, 100, 1);
  event_set(&input, STDIN_FILENO, EV_READ | EV_PERSIST, on_input, NULL);
  event_add(&input, NULL);
  signal_set(&interrupt, SIGINT, on_int, NULL);
  signal_add(&interrupt, NULL);
  return event_dispatch() == 1 ? 0 : 1;
}
