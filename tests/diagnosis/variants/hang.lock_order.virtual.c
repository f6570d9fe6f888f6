/* Two threads take two locks in opposite orders. */
#include "../common.h"

static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER, second = PTHREAD_MUTEX_INITIALIZER;

static void take_both(pthread_mutex_t* one, pthread_mutex_t* other) {
  pthread_mutex_lock(one);
  usleep(1000);
  pthread_mutex_lock(other); /* HERE */
  pthread_mutex_unlock(other);
  pthread_mutex_unlock(one);
}

static void* work(void* arg) {
  take_both(&first, &second);
  return NULL;
}

int main(void) {
  pthread_t worker;
  pthread_create(&worker, NULL, work, NULL);
#ifdef FIXED
  take_both(&first, &second);
#else
  take_both(&second, &first);
#endif
  pthread_join(worker, NULL);
}
