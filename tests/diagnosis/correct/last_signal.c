/* The only signal event deletes itself, so the loop ends with the handler's byte still unread. */
#include "../common.h"

static struct event child_ended;

static void reap(int signal, short what, void* arg) {
  wait(NULL);
  signal_del(&child_ended);
}

int main(void) {
  event_init();
  signal_set(&child_ended, SIGCHLD, reap, NULL);
  signal_add(&child_ended, NULL);
  if (fork() == 0) {
    usleep(50000);
    _exit(0);
  }
  event_dispatch();
  return 0;
}
