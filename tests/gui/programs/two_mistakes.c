#include <event.h>
#include <unistd.h>

static void slow(int fd, short what, void* arg) {
  usleep(300000);
}

static void tick(int fd, short what, void* arg) {}

int main(void) {
  struct event job, ticker;
  event_init();
  evtimer_set(&job, slow, NULL);
  evtimer_add(&job, (&(struct timeval){0, 1000}));
  event_set(&ticker, -1, EV_PERSIST, tick, NULL);
  event_add(&ticker, &(struct timeval){1, 0});
  event_dispatch();
}
