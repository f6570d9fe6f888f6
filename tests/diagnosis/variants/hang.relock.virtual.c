/* A callback returns early with its mutex held, and the next one waits for it. */
#include "../common.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void update(int fd, short what, void* arg) {
  pthread_mutex_lock(&lock); /* HERE */
#ifdef FIXED
  pthread_mutex_unlock(&lock);
#endif
}

int main(void) {
  event_init();
  event_once(-1, EV_TIMEOUT, update, NULL, ms(0));
  event_once(-1, EV_TIMEOUT, update, NULL, ms(1));
  event_dispatch();
}
