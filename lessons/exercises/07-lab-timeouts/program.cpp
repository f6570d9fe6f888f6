// Timers that are on time, woken early, overdue and due together.
#include <event.h>
#include <loopscope.h>
#include <stdlib.h>
#include <unistd.h>

static event first, second, slow, overdue, silent, late, input;

static void ring(int, short, void*) {}

static void start(event& ev, const char* name, long ms,
                  void (*callback)(int, short, void*) = ring,
                  int fd = -1, short wants = 0) {
  timeval delay = {ms / 1000, ms % 1000 * 1000};
  loopscope_name(&ev, name);
  event_set(&ev, fd, wants, callback, nullptr);
  event_add(&ev, &delay);
}

// Two other timers fall due while this runs.
static void dawdle(int, short, void*) {
  timeval in_the_past = {-1, 0};
  usleep(200000);
  event_add(&overdue, &in_the_past);
}

static void on_input(int fd, short, void*) {
  char line[16];
  if (read(fd, line, sizeof line) <= 0 || line[0] == 'l')
    event_del(&input);
}

// The same numbers for the same seed.
static unsigned seed;
static int below(int limit) {
  seed = seed * 1103515245 + 12345;
  return (seed >> 8) % limit;
}

static void ring_slowly(int, short, void*) {
  if (below(4) == 0) usleep(below(1500));
}

// Most are microseconds apart, and a few are hours away.
static int many_timers() {
  static event timers[30];
  event_init();
  for (int i = 0; i < 30; i++) {
    timeval delay = {i % 3, 990000 + below(9000)};
    if (i % 10 == 9) delay.tv_sec = i * 500;
    evtimer_set(&timers[i], ring_slowly, nullptr);
    evtimer_add(&timers[i], &delay);
  }
  return event_dispatch() < 0;
}

int main(int count, char** words) {
  if (count > 1) return seed = atoi(words[1]), many_timers();
  int quiet[2];
  if (pipe(quiet) != 0) return 1;
  event_init();
  start(second, "second", 200);
  start(first, "first", 100);
  start(late, "late", 1500);
  start(slow, "slow", 300, dawdle);
  start(overdue, "overdue", 350);
  start(silent, "silent", 400, ring, quiet[0],
        EV_READ | EV_PERSIST);
  loopscope_name(&input, "input");
  event_set(&input, 0, EV_READ | EV_PERSIST, on_input, nullptr);
  event_add(&input, nullptr);
  event_dispatch();
}
