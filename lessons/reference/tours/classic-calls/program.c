/* Each call of libevent 1.4's API, at least once. */
#include <event.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static struct event timer, reader, interrupt;
static struct timeval soon = {0, 10 * 1000};

static void ring(int fd, short what, void *arg) {}
static void on_read(int fd, short what, void *arg) {}
static void on_signal(int fd, short what, void *arg) {}
static void just_once(int fd, short what, void *arg) {}
static void stop(int fd, short what, void *arg) {
  event_loopbreak();
}
static void on_log(int severity, const char *message) {}

static void set_up(void) {
  event_set_log_callback(on_log);
  puts("event_set_log_callback has taken over the log");
  printf("event_get_version gives %s\n", event_get_version());
  printf("event_get_method gives %s\n", event_get_method());
  event_priority_init(3);
  evtimer_set(&timer, ring, &soon);
  event_priority_set(&timer, 0);
  SHOW(event_initialized(&timer));
  evtimer_add(&timer, &soon);
  SHOW(event_pending(&timer, EV_TIMEOUT, NULL));
  signal_set(&interrupt, SIGINT, on_signal, NULL);
  signal_add(&interrupt, NULL);
  SHOW(EVENT_SIGNAL(&interrupt));
}

static void ways_to_loop(void) {
  event_loop(EVLOOP_NONBLOCK);
  event_loop(EVLOOP_ONCE);
  event_once(-1, EV_TIMEOUT, just_once, NULL, &soon);
  event_loopexit(&soon);
  event_dispatch();
  event_once(-1, EV_TIMEOUT, stop, NULL, &soon);
  event_dispatch();
}

static void a_second_base(void) {
  int pair[2];
  struct event_base *base = event_base_new();
  printf("event_base_get_method gives %s\n",
         event_base_get_method(base));
  SHOW(evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, pair));
  SHOW(evutil_make_socket_nonblocking(pair[0]));
  event_set(&reader, pair[0], EV_READ, on_read, NULL);
  SHOW(EVENT_FD(&reader));
  event_base_set(base, &reader);
  event_add(&reader, NULL);
  event_reinit(base); /* as a forked child would */
  event_active(&reader, EV_READ, 1);
  event_base_dispatch(base);
  event_base_free(base);
}

static void format(const char *pattern, ...) {
  char text[16];
  va_list list;
  va_start(list, pattern);
  SHOW(evutil_vsnprintf(text, sizeof text, pattern, list));
  va_end(list);
}

static void utilities(void) {
  char text[16];
  SHOW(evutil_strtoll("42", NULL, 10));
  SHOW(evutil_snprintf(text, sizeof text, "%d", 42));
  format("%d", 42);
}

int main(void) {
  struct event_base *first = event_init();
  set_up();
  ways_to_loop();
  signal_del(&interrupt);
  a_second_base();
  utilities();
  event_base_free(first);
  return 0;
}
