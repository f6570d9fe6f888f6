/* The calls of libevent 2.1 that name no base. */
#include <event.h>
#include <netinet/in.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))
/* Prints a call that gives nothing. */
#define DO(call) (call, puts(#call))

static struct event timer;
static struct timeval soon = {0, 10 * 1000};
static int lines_logged;

static void ring(int fd, short what, void *arg) {}
static void stop(int fd, short what, void *arg) {
  event_loopbreak();
}
static void on_log(int severity, const char *message) {
  lines_logged++;
  const char *wants = strstr(message, "wants");
  if (wants) printf("logged: %.25s\n", wants);
}
static void on_fatal(int code) {}

static void debugging(void) {
  evtimer_set(&timer, ring, NULL);
  evtimer_add(&timer, &soon);
  printf("debug mode alone logs %d lines\n", lines_logged);
  DO(event_enable_debug_logging(EVENT_DBG_ALL));
  evtimer_add(&timer, &soon);
  printf("with logging on, %d\n", lines_logged);
  event_enable_debug_logging(EVENT_DBG_NONE);
}

static void old_calls(void) {
  printf("event_get_method gives %s\n", event_get_method());
  SHOW(EVENT_FD(&timer));
  SHOW(EVENT_SIGNAL(&timer));
  event_loop(EVLOOP_ONCE);
  event_priority_init(2);
  event_loopexit(&soon);
  event_dispatch();
  event_once(-1, EV_TIMEOUT, stop, NULL, &soon);
  event_dispatch();
}

static void sockets(void) {
  int pair[2], fd = socket(AF_INET, SOCK_STREAM, 0);
  SHOW(evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, pair));
  SHOW(evutil_make_socket_nonblocking(fd));
  SHOW(evutil_make_socket_closeonexec(fd));
  SHOW(evutil_make_listen_socket_reuseable(fd));
  SHOW(evutil_make_listen_socket_reuseable_port(fd));
  SHOW(evutil_make_listen_socket_ipv6only(fd)); /* not IPv6 */
  SHOW(evutil_make_tcp_listen_socket_deferred(fd));
  SHOW(evutil_closesocket(fd));
}

static void texts(const char *pattern, ...) {
  char text[16];
  struct in_addr address;
  va_list list;
  va_start(list, pattern);
  SHOW(evutil_vsnprintf(text, sizeof text, pattern, list));
  va_end(list);
  SHOW(evutil_snprintf(text, sizeof text, "%d", 42));
  SHOW(evutil_strtoll(text, NULL, 10));
  SHOW(evutil_inet_pton(AF_INET, "127.0.0.1", &address));
  printf("evutil_inet_ntop gives %s\n",
         evutil_inet_ntop(AF_INET, &address, text, sizeof text));
}

static void addresses(void) {
  struct sockaddr_storage room;
  struct sockaddr *address = (struct sockaddr *)&room;
  int size = sizeof room;
  unsigned interface;
  SHOW(evutil_inet_pton_scope(AF_INET6, "fe80::1%1", &room, &interface));
  SHOW(evutil_parse_sockaddr_port("127.0.0.1:80", address, &size));
  struct evutil_addrinfo hints = {.ai_flags = EVUTIL_AI_NUMERICHOST}, *found;
  SHOW(evutil_getaddrinfo("127.0.0.1", "80", &hints, &found));
  SHOW(evutil_sockaddr_cmp(address, found->ai_addr, 1));
  DO(evutil_freeaddrinfo(found));
  printf("evutil_gai_strerror gives %s\n", evutil_gai_strerror(EVUTIL_EAI_NONAME));
  SHOW(evutil_ascii_strcasecmp("GET", "get"));
  SHOW(evutil_ascii_strncasecmp("GET /", "get", 3));
}

static void times_and_secrets(void) {
  char text[32];
  struct timeval now;
  struct evutil_monotonic_timer *clock;
  SHOW(evutil_date_rfc1123(text, sizeof text, NULL));
  DO(clock = evutil_monotonic_timer_new());
  SHOW(evutil_configure_monotonic_time(clock, EV_MONOT_PRECISE));
  SHOW(evutil_gettime_monotonic(clock, &now));
  DO(evutil_monotonic_timer_free(clock));
  SHOW(evutil_secure_rng_set_urandom_device_file("/dev/urandom"));
  SHOW(evutil_secure_rng_init());
  DO(evutil_secure_rng_get_bytes(text, 8));
  DO(evutil_secure_rng_add_bytes(text, 8));
}

int main(void) {
  DO(event_set_mem_functions(malloc, realloc, free));
  DO(event_set_log_callback(on_log));
  DO(event_set_fatal_callback(on_fatal));
  DO(event_enable_debug_mode());
  printf("event_get_version gives %s\n", event_get_version());
  SHOW(event_get_version_number());
  struct event_base *base = event_init();
  debugging();
  old_calls();
  sockets();
  texts("%d", 42);
  addresses();
  times_and_secrets();
  event_debug_unassign(&timer);
  event_base_free_nofinalize(base);
  DO(libevent_global_shutdown());
  return 0;
}
