/* An editor that saves once you have not typed for 2 s. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event keys, save_ev, chime_ev, blink_ev;
static struct timeval quiet = {2, 0};

static void blink(int fd, short what, void *a) { puts("blink"); }
static void chime(int fd, short what, void *a) { puts("chime"); }

static void save(int fd, short what, void *arg) {
  puts("saved");
  event_del(&keys);
}

static void on_key(int fd, short what, void *arg) {
  char line[64];
  if (read(fd, line, sizeof line) > 0) {
    evtimer_add(&save_ev, &quiet);
  } else {
    event_del(&keys); /* the input has ended */
  }
}

int main(void) {
  struct timeval brief = {0, 1200}; /* 1.2 ms */
  struct timeval three_seconds = {3, 0};
  event_init();
  evtimer_set(&save_ev, save, NULL);
  evtimer_set(&chime_ev, chime, NULL);
  evtimer_set(&blink_ev, blink, NULL);
  event_set(&keys, 0, EV_READ | EV_PERSIST, on_key, NULL);
  event_add(&keys, NULL);
  evtimer_add(&chime_ev, &three_seconds);
  evtimer_add(&blink_ev, &brief);
  event_dispatch();
  return 0;
}
