/* The loop runs in a second thread, and main reaches into it. */
#include <event2/event.h>
#include <event2/thread.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static struct event_base *base;

static void slow_timer(int fd, short what, void *arg) {
  usleep(200 * 1000);
}

static void slow_signal(int sig, short what, void *arg) {
  usleep(200 * 1000);
}

static void *run_loop(void *arg) {
  event_base_loop(base, EVLOOP_NO_EXIT_ON_EMPTY);
  return NULL;
}

static void start_its_callback(struct event *ev) {
  event_active(ev, EV_TIMEOUT, 1);
  usleep(50 * 1000);
}

int main(void) {
  pthread_t looper;
  struct timeval minute = {60, 0};
  SHOW(evthread_set_lock_callbacks(NULL)); /* none yet */
  SHOW(evthread_set_condition_callbacks(NULL));
  evthread_set_id_callback(NULL);
  puts("evthread_set_id_callback has set none");
  SHOW(evthread_use_pthreads());
  evthread_enable_lock_debugging();
  base = event_base_new();
  SHOW(evthread_make_base_notifiable(base));
  struct event *timer =
      event_new(base, -1, EV_FINALIZE, slow_timer, NULL);
  struct event *sig =
      evsignal_new(base, SIGUSR1, slow_signal, NULL);
  pthread_create(&looper, NULL, run_loop, NULL);
  usleep(50 * 1000);

  event_add(timer, &minute); /* wakes the loop */
  start_its_callback(timer);
  event_add(timer, &minute); /* does not wait */
  event_del(timer);          /* nor this: it has EV_FINALIZE */
  event_del_block(timer);    /* waits for the callback */
  start_its_callback(sig);
  event_add(sig, NULL); /* waits too */

  event_base_loopbreak(base);
  pthread_join(looper, NULL);
  return 0;
}
