/* Hands slow work to a thread, and waits up to 10 s for it. */
#include <event2/event.h>
#include <event2/thread.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static struct event *result, *limit;

static void *work(void *arg) {
  sleep(2); /* stands for a slow look-up */
  event_active(result, EV_READ, 1);
  return NULL;
}

static void on_result(evutil_socket_t fd, short what, void *arg) {
  puts("The answer is 42.");
  event_del(limit);
}

static void give_up(evutil_socket_t fd, short what, void *arg) {
  puts("No answer.");
}

int main(void) {
  pthread_t worker;
  struct timeval patience = {10, 0};
  struct event_base *base = event_base_new();
  result = event_new(base, -1, 0, on_result, NULL);
  limit = evtimer_new(base, give_up, NULL);
  evtimer_add(limit, &patience);

  pthread_create(&worker, NULL, work, NULL);
  event_base_dispatch(base);
  pthread_join(worker, NULL);
  event_free(result);
  event_free(limit);
  event_base_free(base);
  return 0;
}
