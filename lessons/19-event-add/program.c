/* Calls event_add on events in all kinds of states. */
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct event *input, *timer, *usr1;

static void add(struct event *ev, int ms) {
  struct timeval delay = {ms / 1000, ms % 1000 * 1000};
  event_add(ev, &delay);
}

static void reader(int fd, short what, void *arg) {
  puts("reader");
  event_del(input);
}

static void retry(int fd, short what, void *arg) {
  puts("retry");
  event_active(usr1, EV_TIMEOUT, 3); /* owes three calls */
}

static void burst(int number, short what, void *arg) {
  static int calls;
  printf("burst %d\n", ++calls);
  if (calls == 1) add(usr1, 1000);
  if (calls == 3) event_del(usr1);
}

/* Prints the part of a log line that has no addresses. */
static void show_log(int severity, const char *line) {
  const char *from = strstr(line, "fd ");
  const char *to = strstr(line, " call");
  if (from && to) printf("%.*s\n", (int)(to - from), from);
}

int main(void) {
  int ends[2];
  pipe(ends);
  evutil_make_socket_nonblocking(ends[0]);
  event_set_log_callback(show_log);
  event_enable_debug_mode();
  struct event_base *base = event_base_new();
  input = event_new(base, ends[0], EV_READ | EV_PERSIST,
                    reader, NULL);
  timer = evtimer_new(base, retry, NULL);
  usr1 = evsignal_new(base, SIGUSR1, burst, NULL);

  add(input, 5000); /* 1: a fresh event */

  event_enable_debug_logging(EVENT_DBG_ALL);
  add(timer, 1000); /* 2: a pure timer */
  event_enable_debug_logging(EVENT_DBG_NONE);

  add(timer, 8);          /* 3: a pending event */
  event_add(input, NULL); /* 4: no time given */

  event_active(timer, EV_TIMEOUT, 1);
  event_active(input, EV_READ, 1);
  add(timer, 8); /* 5: active events */
  add(input, 5000);

  event_base_dispatch(base);
  event_free(input);
  event_free(timer);
  event_free(usr1);
  event_base_free(base);
  return 0;
}
