/* Another thread deletes the last timer. That matters only if the loop then sleeps on for long. */
#include <event2/thread.h>

#include "../common.h"

static void* run(void* base) {
  event_base_dispatch(base);
  return NULL;
}

int main(void) {
  evthread_use_pthreads();
  struct event_base* base = event_base_new();
  struct event* timer = evtimer_new(base, nothing, NULL);
#ifdef FIXED
  evtimer_add(timer, ms(110));
#else
  evtimer_add(timer, ms(2000));
#endif
  pthread_t thread;
  pthread_create(&thread, NULL, run, base);
  usleep(100000);
  evtimer_del(timer); /* HERE */
  pthread_join(thread, NULL);
}
