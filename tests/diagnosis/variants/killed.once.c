/* A signal event without EV_PERSIST handles only the first signal. */
#include "../common.h"

static void send_signal(int fd, short what, void* arg) {
  raise(SIGHUP);
}

static void reload(int signal, short what, void* self) {
  static int calls;
  if (++calls == 1) event_once(-1, EV_TIMEOUT, send_signal, NULL, ms(1));
  if (calls == 2) event_del(self);
}

int main(void) {
  static struct event hang_up;
  signal(SIGHUP, SIG_DFL);
  event_init();
#ifdef FIXED
  event_set(&hang_up, SIGHUP, EV_SIGNAL | EV_PERSIST, reload, &hang_up);
#else
  event_set(&hang_up, SIGHUP, EV_SIGNAL, reload, &hang_up); /* HERE */
#endif
  event_add(&hang_up, NULL);
  event_once(-1, EV_TIMEOUT, send_signal, NULL, ms(1));
  event_dispatch();
}
