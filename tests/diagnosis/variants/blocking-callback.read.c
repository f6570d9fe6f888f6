/* It reads a reply that another thread is slow to give. */
#include "../common.h"

static int ends[2];

static void* reply(void* arg) {
  let_block(getpid());
  usleep(100000);
  write(ends[1], "!", 1);
  return NULL;
}

static void ask(int fd, short what, void* arg) {
  pthread_t thread;
  pthread_create(&thread, NULL, reply, NULL);
#ifdef FIXED
  event_once(ends[0], EV_READ, nothing, NULL, NULL);
#else
  char answer;
  read(ends[0], &answer, 1); /* HERE */
#endif
}

int main(void) {
  pipe(ends);
  event_init();
  event_once(-1, EV_TIMEOUT, ask, NULL, ms(1));
  event_once(-1, EV_TIMEOUT, nothing, NULL, ms(5));
  event_dispatch();
}
