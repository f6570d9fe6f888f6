/* One slow callback, and timers that show the wall clock. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event slow_ev, beat_ev, retry_ev, last_ev;
static struct timeval start;

static void say(const char *name) {
  struct timeval now;
  gettimeofday(&now, NULL);
  timersub(&now, &start, &now);
  printf("%s at %.1f s\n", name, now.tv_sec + now.tv_usec / 1e6);
}

static void after(int ms, struct event *ev,
                  void (*call)(int, short, void *)) {
  struct timeval delay = {ms / 1000, ms % 1000 * 1000};
  evtimer_set(ev, call, NULL);
  evtimer_add(ev, &delay);
}

static void beat(int fd, short what, void *a) { say("beat"); }
static void retry(int fd, short what, void *a) { say("retry"); }
static void last(int fd, short what, void *a) { say("last"); }

static void slow(int fd, short what, void *arg) {
  usleep(300 * 1000); /* 300 ms of work */
  say("work done");
  after(500, &retry_ev, retry);
}

int main(void) {
  gettimeofday(&start, NULL);
  event_init();
  after(1000, &slow_ev, slow);
  after(1400, &beat_ev, beat);
  after(3000, &last_ev, last);
  event_dispatch();
  return 0;
}
