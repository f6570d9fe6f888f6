/* Three priorities. The lowest number is the most urgent. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event tidy_ev, report_ev, mail_ev, urgent_ev;
static struct event spin_ev, sweep_ev;

static void set(struct event *ev, int priority,
                void (*call)(int, short, void *)) {
  evtimer_set(ev, call, NULL);
  event_priority_set(ev, priority);
}

static void after(struct event *ev, int ms) {
  struct timeval delay = {ms / 1000, ms % 1000 * 1000};
  evtimer_add(ev, &delay);
}

static void report(int fd, short what, void *arg) {
  puts("report");
  event_active(&urgent_ev, EV_TIMEOUT, 1);
}

static void mail(int fd, short what, void *arg) {
  puts("mail");
}

static void urgent(int fd, short what, void *arg) {
  puts("urgent");
}

static void tidy(int fd, short what, void *arg) {
  puts("tidy");
  after(&sweep_ev, 0);
  after(&spin_ev, 0);
}

static void spin(int fd, short what, void *arg) {
  static int turns;
  printf("spin %d\n", ++turns);
  if (turns < 5) after(&spin_ev, 0);
}

static void sweep(int fd, short what, void *arg) {
  puts("sweep");
}

int main(void) {
  event_init();
  event_priority_init(3);
  set(&urgent_ev, 0, urgent);
  set(&report_ev, 1, report);
  set(&mail_ev, 1, mail);
  set(&tidy_ev, 2, tidy);
  set(&spin_ev, 0, spin);
  set(&sweep_ev, 2, sweep);

  after(&tidy_ev, 10);
  after(&report_ev, 20);
  after(&mail_ev, 30);
  usleep(50 * 1000); /* now all three are overdue */

  event_dispatch();
  return 0;
}
