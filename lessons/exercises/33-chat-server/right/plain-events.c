/* Plain events and arrays. It sends at once if it can, and has
   one timer for all the deadlines. */
#define _GNU_SOURCE
#include <errno.h>
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "listen.h"

static struct peer {
  int id, fd, has, owed; /* id is 0 in a free slot */
  long deadline;
  struct event *reader, *writer;
  char in[4096], out[40000];
} peers[8];
#define EACH(p) \
  for (struct peer *p = peers; p < peers + 8; p++) if (p->id)

static struct event_base *base;
static struct event *door, *alarm_clock;
static int ids, closing;

static long now(void) {
  struct timeval t;
  event_base_gettimeofday_cached(base, &t);
  return t.tv_sec * 1000000 + t.tv_usec;
}

static void flush(struct peer *p) {
  int n = send(p->fd, p->out, p->owed, MSG_NOSIGNAL);
  if (n > 0) memmove(p->out, p->out + n, p->owed -= n);
  if (n < 0 && errno != EAGAIN) p->deadline = 0;
  if (p->owed > 32000 || (closing && !p->owed)) p->deadline = 0;
  if (p->owed) event_add(p->writer, NULL);
}

static void shout(int from, const char *text, int size) {
  EACH(p) {
    if (p->id == from || !p->deadline) continue;
    memcpy(p->out + p->owed, text, size);
    p->owed += size;
  }
}

/* Every callback ends here. */
static void settle(int fd, short what, void *arg) {
  long next = 0;
  EACH(p) if (p->owed && p->deadline) flush(p);
  EACH(p) {
    if (p->deadline <= now()) {
      char text[32];
      if (!closing)
        shout(p->id, text, sprintf(text, "%d left\n", p->id));
      event_free(p->reader);
      event_free(p->writer);
      close(p->fd);
      p->id = 0;
      return settle(fd, what, arg);
    }
    if (!next || p->deadline < next) next = p->deadline;
  }
  long wait = next - now();
  if (next)
    event_add(alarm_clock,
              &(struct timeval){wait / 1000000, wait % 1000000});
  else if (closing)
    exit(0);
}

static void hear(int fd, short what, void *arg) {
  struct peer *p = arg;
  int n = read(fd, p->in + p->has, sizeof p->in - p->has);
  if (n > 0) p->has += n;
  char *end, text[256];
  while ((end = memchr(p->in, '\n', p->has)) && end - p->in <= 200) {
    int size = end + 1 - p->in;
    shout(p->id, text, sprintf(text, "%d: %.*s", p->id, size, p->in));
    memmove(p->in, end + 1, p->has -= size);
    p->deadline = now() + 30000000;
  }
  if (n <= 0 || p->has > 200) p->deadline = 0;
  settle(-1, 0, NULL);
}

static void admit(int listener, short what, void *arg) {
  struct peer *p = peers;
  while (p->id) p++;
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  *p = (struct peer){++ids, fd, .deadline = now() + 30000000};
  p->reader = event_new(base, fd, EV_READ | EV_PERSIST, hear, p);
  p->writer = event_new(base, fd, EV_WRITE, settle, NULL);
  event_add(p->reader, NULL);
  settle(-1, 0, NULL);
}

static void stop(int number, short what, void *arg) {
  closing = 1;
  event_del(door);
  shout(0, "bye\n", 4);
  EACH(p) {
    event_del(p->reader);
    p->deadline = now() + 5000000;
  }
  settle(-1, 0, NULL);
}

int main(void) {
  base = event_base_new();
  door = event_new(base, listen_on_loopback(0),
                   EV_READ | EV_PERSIST, admit, NULL);
  alarm_clock = evtimer_new(base, settle, NULL);
  event_add(door, NULL);
  event_add(evsignal_new(base, SIGTERM, stop, NULL), NULL);
  return event_base_dispatch(base);
}
