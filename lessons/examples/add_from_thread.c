/* event_add_nolock_ from a second thread: it waits while the loop is inside a signal event's
 * callback, and it wakes the loop for a new earliest deadline. Both kinds of debugging are on, so
 * its assertions really check. */
#include <event2/event.h>
#include <event2/thread.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static struct event_base* base;
static struct event *usr1, *finish;
static sem_t in_callback;

static void on_usr1(evutil_socket_t fd, short what, void* arg) {
  puts("loop: in the signal callback");
  sem_post(&in_callback);
  usleep(200000); /* time for the other thread to call event_add */
  puts("loop: leaving it");
}

static void on_finish(evutil_socket_t fd, short what, void* arg) {
  puts("loop: the other thread's timer");
  event_base_loopbreak(base);
}

static void* other_thread(void* arg) {
  sem_wait(&in_callback);
  event_add(usr1, NULL);
  puts("other thread: event_add has returned");

  usleep(20000); /* the loop goes back to sleep, with no time limit */
  const struct timeval soon = {0, 10000};
  event_add(finish, &soon);
  return NULL;
}

int main(void) {
  event_enable_debug_mode();
  evthread_use_pthreads();
  evthread_enable_lock_debugging();
  sem_init(&in_callback, 0, 0);
  base = event_base_new();
  usr1 = evsignal_new(base, SIGUSR1, on_usr1, NULL);
  finish = evtimer_new(base, on_finish, NULL);
  event_add(usr1, NULL);
  raise(SIGUSR1);

  pthread_t thread;
  pthread_create(&thread, NULL, other_thread, NULL);
  event_base_dispatch(base);
  pthread_join(thread, NULL);

  event_free(usr1);
  event_free(finish);
  event_base_free(base);
  libevent_global_shutdown();
  return 0;
}
