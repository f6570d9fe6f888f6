/* The same events on bases that are configured differently. */
#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static void on_read(int fd, short what, void *arg) {}
static void on_close(int fd, short what, void *arg) {}

static void on_write(int fd, short what, void *arg) {
  if (write(fd, "x", 1) != 1) exit(1);
  shutdown(fd, SHUT_WR);
}

static void exchange(struct event_config *config, short extra) {
  int pair[2];
  struct timeval limit = {0, 1500};
  struct event_base *base = event_base_new_with_config(config);
  printf("event_base_get_method gives %s\n",
         event_base_get_method(base));
  SHOW(event_base_get_features(base));
  socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  struct event *reader =
      event_new(base, pair[0], EV_READ | extra, on_read, NULL);
  struct event *closer =
      event_new(base, pair[0], EV_CLOSED | extra, on_close, NULL);
  event_add(reader, NULL);
  event_add(closer, &limit);
  event_base_once(base, pair[1], EV_WRITE, on_write, NULL, NULL);
  event_base_dispatch(base);
  event_free(reader);
  event_free(closer);
  event_base_free(base);
  close(pair[0]);
  close(pair[1]);
}

int main(void) {
  printf("event_get_supported_methods begins with %s\n",
         event_get_supported_methods()[0]);
  struct event_config *cfg = event_config_new();
  puts("event_config_new has made a configuration");
  SHOW(event_config_set_num_cpus_hint(cfg, 2));
  SHOW(event_config_set_flag(cfg, EVENT_BASE_FLAG_NOLOCK));
  SHOW(event_config_set_flag(cfg, EVENT_BASE_FLAG_IGNORE_ENV));
  SHOW(event_config_set_flag(cfg, EVENT_BASE_FLAG_STARTUP_IOCP));
  exchange(cfg, EV_ET);

  event_config_set_flag(cfg, EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST |
                                 EVENT_BASE_FLAG_PRECISE_TIMER |
                                 EVENT_BASE_FLAG_NO_CACHE_TIME);
  event_config_set_max_dispatch_interval(cfg, NULL, 1, 0);
  exchange(cfg, 0);

  event_config_require_features(cfg, EV_FEATURE_FDS);
  exchange(cfg, 0); /* poll */
  event_config_avoid_method(cfg, "poll");
  exchange(cfg, 0); /* select */
  event_config_free(cfg);
  puts("event_config_free has freed it");
  return 0;
}
