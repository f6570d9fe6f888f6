/* A timer's callback uses a session that another callback has given up. */
#include "../common.h"

static struct session { struct event* idle; int requests; }* session;

static void end(int fd, short what, void* arg) {
#ifndef FIXED
  free(session->idle);
  session = NULL;
#endif
}

static void count(int fd, short what, void* arg) {
  ++session->requests; /* HERE */
}

int main(void) {
  event_init();
  session = calloc(1, sizeof *session);
  session->idle = malloc(sizeof(struct event));
  evtimer_set(session->idle, nothing, NULL);
  event_once(-1, EV_TIMEOUT, end, NULL, ms(0));
  event_dispatch();
  event_once(-1, EV_TIMEOUT, count, NULL, ms(0));
  event_dispatch();
}
