/* Timers in libevent 1.4, with no monotonic clock. */
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include <unistd.h>

static struct event tied[5], odd, writer, repeating, long_wait;

static void tie(int fd, short what, void *arg) {}
static void on_77(int fd, short what, void *arg) {}
static void wake(int fd, short what, void *arg) {}
static void repeat(int fd, short what, void *arg) {}

static void on_write(int fd, short what, void *arg) {
  printf("told only of EV_TIMEOUT? %s\n",
         what == EV_TIMEOUT ? "yes" : "no");
}

static void add(struct event *ev, int ms) {
  struct timeval timeout = {ms / 1000, ms % 1000 * 1000};
  event_add(ev, &timeout);
}

static void five_equal_deadlines(void) {
  const char *names[] = {"t0", "t1", "t2", "t3", "t4"};
  for (int i = 0; i < 5; i++) {
    loopscope_name(&tied[i], names[i]);
    evtimer_set(&tied[i], tie, NULL);
    add(&tied[i], 100);
  }
  event_dispatch();
}

static void ready_and_due_at_once(void) {
  int ends[2];
  if (pipe(ends) != 0) return;
  event_set(&writer, ends[1], EV_WRITE, on_write, NULL);
  add(&writer, 0);
  event_dispatch();
}

int main(void) {
  event_init();
  five_equal_deadlines();
  ready_and_due_at_once();

  event_set(&odd, 77, 0, on_77, NULL);
  add(&odd, 500);
  event_set(&repeating, -1, EV_PERSIST, repeat, NULL);
  add(&repeating, 5);
  event_dispatch();

  evtimer_set(&long_wait, wake, NULL);
  add(&long_wait, 20 * 1000);
  event_dispatch(); /* the clock is set back meanwhile */
  return 0;
}
