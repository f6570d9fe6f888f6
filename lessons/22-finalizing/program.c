/* A second thread retires an event while its callback runs. */
#include <event2/event.h>
#include <event2/thread.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct timeval interval = {0, 100 * 1000};
static struct event *work_ev;

static void work(int fd, short what, void *total) {
  usleep(200 * 1000); /* slow work */
  pthread_mutex_lock(&mutex);
  *(int *)total += 1;
  pthread_mutex_unlock(&mutex);
  printf("event_add gave %d\n", event_add(work_ev, &interval));
}

static void clean_up(struct event *ev, void *total) {
  printf("clean_up frees a total of %d\n", *(int *)total);
  free(total);
}

static void *retire(void *arg) {
  usleep(150 * 1000); /* work is now running */
  pthread_mutex_lock(&mutex);
  event_finalize(0, work_ev, clean_up);
  puts("retire goes on");
  pthread_mutex_unlock(&mutex);
  return NULL;
}

int main(void) {
  pthread_t thread;
  evthread_use_pthreads();
  struct event_base *base = event_base_new();
  int *total = calloc(1, sizeof *total);
  work_ev = event_new(base, -1, EV_FINALIZE, work, total);
  event_add(work_ev, &interval);

  pthread_create(&thread, NULL, retire, NULL);
  event_base_dispatch(base);
  pthread_join(thread, NULL);

  event_free(work_ev);
  event_base_free(base);
  return 0;
}
