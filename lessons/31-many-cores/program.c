/* Two loops and a thread pool. A request is one letter:
   q is quick, s is slow, and p is slow but done in the pool. */
#define _GNU_SOURCE /* for accept4 */
#include <errno.h>
#include <event2/event.h>
#include <event2/thread.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "listen.h"
#include "pool.h"

enum { LOOPS = 2, WORKERS = 1 };

struct client {
  int fd;
  const char *name;
  struct event *reader, *done;
  struct job job;
};

static struct event_base *bases[LOOPS];

/* It stands for hashing a password, or reading a disk. */
static void slow_work(void) { sleep(2); }

static void reply(struct client *c) {
  printf("reply to %s\n", c->name);
  send(c->fd, "ok\n", 3, MSG_NOSIGNAL);
}

/* In a worker. It touches the client only to wake its loop. */
static void work_for(void *arg) {
  struct client *c = arg;
  slow_work();
  event_active(c->done, 0, 0);
}

/* Back in the client's own loop. */
static void on_done(int fd, short what, void *arg) {
  struct client *c = arg;
  reply(c);
  event_add(c->reader, NULL);
}

static void on_read(int fd, short what, void *arg) {
  struct client *c = arg;
  char request;
  int n = read(fd, &request, 1);
  if (n < 0 && errno == EAGAIN) return;
  if (n <= 0) {
    printf("%s has left\n", c->name);
    event_free(c->reader);
    event_free(c->done);
    close(fd);
    free(c);
  } else if (request == 'p') {
    event_del(c->reader); /* until the job is done */
    submit(&c->job);
  } else {
    if (request == 's') slow_work();
    reply(c);
  }
}

static void on_accept(int listener, short what, void *arg) {
  static const char *names[][2] = {{"alice", "alice_done"},
      {"bob", "bob_done"}, {"cara", "cara_done"}};
  static int arrivals;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0) return;
  struct client *c = malloc(sizeof *c);
  if (!c) err(1, "malloc");
  *c = (struct client){fd, "a guest", .job = {work_for, c}};
  struct event_base *base = bases[arrivals % LOOPS];
  c->reader =
      event_new(base, fd, EV_READ | EV_PERSIST, on_read, c);
  c->done = event_new(base, -1, 0, on_done, c);
  if (arrivals < 3) {
    loopscope_name(c->reader, c->name = names[arrivals][0]);
    loopscope_name(c->done, names[arrivals][1]);
  }
  arrivals++;
  event_add(c->reader, NULL);
}

static void *run_loop(void *base) {
  event_base_loop(base, EVLOOP_NO_EXIT_ON_EMPTY);
  return NULL;
}

int main(void) {
  pthread_t thread;
  int listener = listen_on_loopback(SOCK_NONBLOCK);
  evthread_use_pthreads();
  for (int i = 0; i < LOOPS; i++) bases[i] = event_base_new();
  for (int i = 1; i < LOOPS; i++)
    pthread_create(&thread, NULL, run_loop, bases[i]);
  for (int i = 0; i < WORKERS; i++)
    pthread_create(&thread, NULL, worker, NULL);
  event_add(event_new(bases[0], listener, EV_READ | EV_PERSIST,
                      on_accept, NULL), NULL);
  event_base_loopexit(bases[0], &(struct timeval){14, 0});
  run_loop(bases[0]);
  return 0;
}
