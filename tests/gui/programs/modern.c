/* What is new in libevent 2.1: evmap, a common timeout, a second thread and a second base. */
#include <event2/event.h>
#include <event2/thread.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static struct event_base *base;

static void alice(int fd, short what, void *arg) {}
static void bob(int fd, short what, void *arg) {}
static void reader(int fd, short what, void *arg) {}
static void on_usr1(int fd, short what, void *arg) {}
static void cleanup(struct event *ev, void *arg) {}
static void job(int fd, short what, void *ev) { event_free_finalize(0, ev, cleanup), raise(SIGUSR1); }
static void elsewhere(int fd, short what, void *arg) {}

static void *work(void *arg) {
  usleep(50000);
  event_active(event_new(base, -1, 0, job, event_self_cbarg()), EV_READ, 1);
  return NULL;
}

int main(void) {
  evthread_use_pthreads();
  evtimer_add(evtimer_new(event_base_new(), elsewhere, NULL), &((struct timeval){9, 0}));
  base = event_base_new();
  const struct timeval *idle = event_base_init_common_timeout(base, &(struct timeval){1, 500000});
  evtimer_add(evtimer_new(base, alice, NULL), idle);
  evtimer_add(evtimer_new(base, bob, NULL), idle);
  event_add(event_new(base, STDIN_FILENO, EV_READ, reader, NULL), NULL);
  event_add(event_new(base, STDIN_FILENO, EV_READ, reader, NULL), NULL);
  evsignal_add(evsignal_new(base, SIGUSR1, on_usr1, NULL), NULL);

  pthread_t worker;
  pthread_create(&worker, NULL, work, NULL);
  return event_base_dispatch(base);
}
