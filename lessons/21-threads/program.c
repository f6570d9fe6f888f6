/* The loop runs in a second thread, and main disturbs it. */
#include <event2/event.h>
#include <event2/thread.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static struct timeval five_s = {5, 0}, nine_s = {9, 0};
static struct timeval tenth_s = {0, 100 * 1000};

static void backup(int fd, short what, void *arg) {
  puts("backup");
}

static void job(int fd, short what, void *arg) {
  puts("job begins");
  usleep(200 * 1000); /* slow work */
  puts("job ends");
}

static void *run_loop(void *base) {
  event_base_dispatch(base);
  return NULL;
}

int main(void) {
  pthread_t thread;
  evthread_use_pthreads(); /* before the base is made */
  struct event_base *base = event_base_new();
  struct event *backup_ev = evtimer_new(base, backup, NULL);
  struct event *job_ev = evtimer_new(base, job, NULL);
  event_add(backup_ev, &five_s);
  pthread_create(&thread, NULL, run_loop, base);

  usleep(100 * 1000); /* the loop falls asleep */
  event_add(job_ev, &nine_s);
  event_add(job_ev, &tenth_s);

  usleep(150 * 1000); /* job is now running */
  event_add(job_ev, &nine_s);
  puts("event_add is back");
  event_del(job_ev);
  puts("event_del is back");

  pthread_join(thread, NULL);
  event_free(job_ev);
  event_free(backup_ev);
  event_base_free(base);
  return 0;
}
