/* A callback waits for what only a later callback would do. */
#include "../common.h"
#include <semaphore.h>

static sem_t done;

static void finish(int fd, short what, void* arg) {
  sem_post(&done);
}

static void request(int fd, short what, void* arg) {
  event_once(-1, EV_TIMEOUT, finish, NULL, ms(0));
#ifndef FIXED
  sem_wait(&done); /* HERE */
#endif
}

int main(void) {
  sem_init(&done, 0, 0);
  event_init();
  event_once(-1, EV_TIMEOUT, request, NULL, ms(0));
  event_dispatch();
}
