/* A callback adds an event that is its own local variable. */
#include "../common.h"

static void on_accept(int fd, short what, void* arg) {
#ifdef FIXED
  static
#endif
      struct event client;
  event_set(&client, *(int*)arg, EV_WRITE, nothing, NULL);
  event_add(&client, NULL); /* HERE */
}

int main(void) {
  int ends[2];
  pipe(ends);
  alarm(1);
  event_init();
  event_once(-1, EV_TIMEOUT, on_accept, &ends[1], ms(1));
  event_dispatch();
}
