/* What becomes of signals in libevent 1.4. */
#include <event.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* An old hook that no header declares. */
extern volatile sig_atomic_t event_gotsig;
extern int (*event_sigcb)(void);

static struct event reader, counting, quitting, later, ctrl_c;

static void on_read(int fd, short what, void *arg) {}

static void count(int sig, short what, void *arg) {
  printf("ev_ncalls is %d\n", counting.ev_ncalls);
  if (counting.ev_ncalls == 2) {
    int same = counting.ev_pncalls == &counting.ev_ncalls;
    printf("ev_pncalls == &ev_ncalls? %s\n", same ? "yes" : "no");
  }
}

static void quit(int sig, short what, void *arg) {
  event_del(&quitting);
}

static void goes_on(int fd, short what, void *arg) {
  puts("the loop goes on");
}

static void on_ctrl_c(int sig, short what, void *arg) {
  event_loopbreak();
}

static int old_hook(void) { return -1; }

static void burst(int sig) {
  for (int i = 0; i < 3; i++) raise(sig);
  event_loop(EVLOOP_NONBLOCK);
}

int main(void) {
  int ends[2];
  struct timeval now = {0, 0};
  event_init();
  if (pipe(ends) != 0) return 1;
  event_set(&reader, ends[0], EV_READ, on_read, NULL);
  event_add(&reader, NULL);

  signal_set(&counting, SIGUSR1, count, NULL);
  signal_add(&counting, NULL);
  printf("counting's flags are %#x\n", counting.ev_flags);
  burst(SIGUSR1);
  printf("event_gotsig is %d\n", event_gotsig);

  signal_set(&quitting, SIGUSR2, quit, NULL);
  signal_add(&quitting, NULL);
  evtimer_set(&later, goes_on, NULL);
  evtimer_add(&later, &now);
  burst(SIGUSR2);

  signal_set(&ctrl_c, SIGINT, on_ctrl_c, NULL);
  signal_add(&ctrl_c, NULL);
  event_dispatch(); /* SIGINT arrives during the wait */

  event_sigcb = old_hook;
  event_gotsig = 1;
  event_dispatch();
  return 0;
}
