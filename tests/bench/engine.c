/* Three workloads on the API that both engines and libevent share. */
#include <event.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "workload.h"

enum { TIMERS = 100000, PAIRS = 1000, BATCH = 100 };

static struct event events[TIMERS];
static int pairs[PAIRS][2];

static unsigned next_random(void) {
  static unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)(state >> 33);
}

static void count(int fd, short what, void *arg) { done++; }

static void add_timer(unsigned which) {
  struct timeval delay = {1000 + next_random() % 1000, next_random() % 1000000};
  event_add(&events[which], &delay);
}

static void set_up_timers(void) {
  for (unsigned i = 0; i < TIMERS; i++) {
    evtimer_set(&events[i], count, NULL);
    add_timer(i);
  }
}

static void add_timers_again(void) {
  for (; done < wanted; done++) add_timer(next_random() % TIMERS);
}

static void set_up_batch(void) {
  for (int i = 0; i < BATCH; i++) evtimer_set(&events[i], count, NULL);
}

static void activate_and_call(void) {
  while (done < wanted) {
    for (int i = 0; i < BATCH; i++) event_active(&events[i], EV_READ, 1);
    event_loop(EVLOOP_ONCE);
  }
}

static void pass_on(int fd, short what, void *arg) {
  char byte;
  if (read(fd, &byte, 1) != 1 || write(pairs[++done % PAIRS][1], &byte, 1) != 1) _exit(1);
  if (done == wanted) event_loopbreak();
}

static void set_up_pairs(void) {
  for (int i = 0; i < PAIRS; i++) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pairs[i]) != 0) perror("socketpair"), _exit(1);
    event_set(&events[i], pairs[i][0], EV_READ | EV_PERSIST, pass_on, NULL);
    event_add(&events[i], NULL);
  }
}

static void pass_a_byte(void) {
  if (write(pairs[0][1], "x", 1) == 1) event_dispatch();
}

static const struct workload workloads[] = {
    {"timers", set_up_timers, add_timers_again},
    {"activate", set_up_batch, activate_and_call},
    {"sockets", set_up_pairs, pass_a_byte},
};

int main(int argc, char **argv) {
  return time_workload(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
