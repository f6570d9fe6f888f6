/* Five ticks, a second apart, and a slow backup among them. */
#include <event2/event.h>
#include <stdio.h>
#include <unistd.h>

static struct event *metronome;
static struct timeval one_second = {1, 0};

static void tick(evutil_socket_t fd, short what, void *arg) {
  static int ticks;
  printf("tick %d\n", ++ticks);
  if (ticks == 5) event_del(metronome);
}

static void backup(evutil_socket_t fd, short what, void *arg) {
  usleep(400000); /* stands for 400 ms of work */
}

int main(void) {
  struct timeval later = {1, 900000};
  struct event_base *base = event_base_new();
  metronome = event_new(base, -1, EV_PERSIST, tick, NULL);
  event_add(metronome, &one_second);
  event_base_once(base, -1, EV_TIMEOUT, backup, NULL, &later);
  event_base_dispatch(base);
  event_free(metronome);
  event_base_free(base);
  return 0;
}
