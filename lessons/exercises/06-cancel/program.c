/* Waits up to three seconds for a reply on stdin. */
#include <event.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct request {
  struct event reply, limit;
};

static void finish(struct request *request) {
  free(request);
}

static void on_reply(int fd, short what, void *request) {
  char line[64];
  if (read(fd, line, sizeof line) > 0) puts("A reply came.");
  finish(request);
}

static void give_up(int fd, short what, void *request) {
  puts("No reply.");
  finish(request);
}

int main(void) {
  struct timeval patience = {3, 0};
  struct request *request = malloc(sizeof *request);
  if (!request) return 1;

  event_init();
  event_set(&request->reply, 0, EV_READ, on_reply, request);
  event_add(&request->reply, NULL);
  evtimer_set(&request->limit, give_up, request);
  evtimer_add(&request->limit, &patience);
  event_dispatch();
  return 0;
}
