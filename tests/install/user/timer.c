#include <event.h>
#include <stdio.h>

static void ring(int fd, short what, void* arg) {
  printf("rang on %s\n", event_get_version());
}

int main(void) {
  struct timeval soon = {0, 1000};
  event_init();
  event_once(-1, EV_TIMEOUT, ring, NULL, &soon);
  return event_dispatch() < 0;
}
