/* Takes over 10 million steps, on two threads, and then forks. */
#include <event2/event.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void nothing(evutil_socket_t fd, short what, void* arg) {}

static void* work(void* arg) {
  const struct timeval later = {100, 0};
  struct event* timer = evtimer_new(event_base_new(), nothing, NULL);
  for (int i = 0; i < 400000; i++) event_add(timer, &later);
  return NULL;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, NULL, work, NULL);
  work(NULL);
  pthread_join(other, NULL);
  if (!fork()) _exit(0);
  wait(NULL);
  puts("finished");
  return 7;
}
