/* Calls event_add on events in all kinds of states. */
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct event *reader_ev, *retry_ev, *burst_ev;
static struct timeval five_s = {5, 0}, one_s = {1, 0};
static struct timeval eight_ms = {0, 8 * 1000};

static void reader(int fd, short what, void *arg) {
  puts("reader");
  event_del(reader_ev);
}

static void retry(int fd, short what, void *arg) {
  puts("retry");
  event_active(burst_ev, EV_TIMEOUT, 3); /* owes three calls */
}

static void burst(int number, short what, void *arg) {
  static int calls;
  printf("burst %d\n", ++calls);
  if (calls == 1) event_add(burst_ev, &one_s);
  if (calls == 3) event_del(burst_ev);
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
  reader_ev = event_new(base, ends[0], EV_READ | EV_PERSIST,
                        reader, NULL);
  retry_ev = evtimer_new(base, retry, NULL);
  burst_ev = evsignal_new(base, SIGUSR1, burst, NULL);

  event_add(reader_ev, &five_s); /* 1: a fresh event */

  event_enable_debug_logging(EVENT_DBG_ALL);
  event_add(retry_ev, &one_s); /* 2: a pure timer */
  event_enable_debug_logging(EVENT_DBG_NONE);

  event_add(retry_ev, &eight_ms); /* 3: a pending event */

  event_add(reader_ev, NULL); /* 4: no time given */

  event_active(retry_ev, EV_TIMEOUT, 1);
  event_active(reader_ev, EV_READ, 1);
  event_add(retry_ev, &eight_ms); /* 5: active events */
  event_add(reader_ev, &five_s);

  event_base_dispatch(base);
  event_free(reader_ev);
  event_free(retry_ev);
  event_free(burst_ev);
  event_base_free(base);
  return 0;
}
