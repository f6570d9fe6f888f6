/* The callback takes long, but its loop has nothing else to do. */
#include <event.h>
#include <unistd.h>

static struct event sweep;

static void on_sweep(int fd, short what, void *arg) {
  usleep(120000);
  event_del(&sweep);
}

int main(void) {
  struct timeval period = {0, 10000};
  event_init();
  event_set(&sweep, -1, EV_PERSIST, on_sweep, NULL);
  event_add(&sweep, &period);
  event_dispatch();
  return 0;
}
