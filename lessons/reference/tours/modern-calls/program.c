/* The calls of libevent 2.1's API about bases and events. */
#include <event2/event.h>
#include <event2/event_struct.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static struct event_base *base;
static struct event reader;
static struct event *timer, *interrupt;
static struct timeval soon = {0, 10 * 1000};

static void on_read(int fd, short what, void *arg) {}
static void on_signal(int fd, short what, void *arg) {}
static void last_words(struct event *ev, void *arg) {}

static void ring(int fd, short what, void *arg) {
  struct timeval now;
  SHOW(event_base_get_running_event(base) == arg);
  SHOW(event_base_gettimeofday_cached(base, &now));
  SHOW(event_gettime_monotonic(base, &now));
  event_base_update_cache_time(base);
  event_base_loopcontinue(base);
}

static void stop(int fd, short what, void *arg) {
  event_base_loopbreak(base);
}

static int visit(const struct event_base *b,
                 const struct event *ev, void *arg) {
  return 0;
}

static void set_up(void) {
  int pair[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  event_base_priority_init(base, 3);
  timer = evtimer_new(base, ring, event_self_cbarg());
  event_priority_set(timer, 2);
  evtimer_add(timer, &soon);
  event_assign(&reader, base, pair[0], EV_READ | EV_PERSIST,
               on_read, NULL);
  event_base_set(base, &reader);
  event_add(&reader, &soon);
  event_remove_timer(&reader);
  interrupt = evsignal_new(base, SIGINT, on_signal, NULL);
  evsignal_add(interrupt, NULL);
}

static void ask_about_events(void) {
  short events;
  SHOW(event_initialized(timer));
  SHOW(event_pending(timer, EV_TIMEOUT, NULL));
  SHOW(event_get_fd(timer));
  SHOW(event_get_signal(interrupt));
  SHOW(event_get_base(timer) == base);
  SHOW(event_get_events(&reader));
  SHOW(event_get_callback(timer) == ring);
  SHOW(event_get_callback_arg(timer) == timer);
  SHOW(event_get_priority(timer));
  SHOW(event_get_struct_event_size());
  event_get_assignment(&reader, NULL, NULL, &events, NULL, NULL);
  printf("event_get_assignment gives %#x\n", events);
}

static void ask_about_the_base(void) {
  SHOW(event_base_get_npriorities(base));
  SHOW(event_base_get_num_events(base, EVENT_BASE_COUNT_ADDED));
  SHOW(event_base_get_num_events(base, EVENT_BASE_COUNT_ACTIVE));
  SHOW(event_base_get_num_events(base, EVENT_BASE_COUNT_VIRTUAL));
  SHOW(event_base_get_max_events(base, EVENT_BASE_COUNT_ADDED, 0));
  SHOW(event_base_foreach_event(base, visit, NULL));
  FILE *nowhere = fopen("/dev/null", "w");
  event_base_dump_events(base, nowhere);
  puts("event_base_dump_events has listed the events");
  fclose(nowhere);
}

static void ways_to_loop(void) {
  event_base_active_by_fd(base, event_get_fd(&reader), EV_READ);
  event_base_active_by_signal(base, SIGINT);
  event_base_loop(base, EVLOOP_NONBLOCK);
  raise(SIGINT);
  raise(SIGINT);
  event_base_loop(base, EVLOOP_ONCE);
  event_base_loop(base, EVLOOP_ONCE);
  event_base_loopexit(base, &soon);
  event_base_dispatch(base);
  SHOW(event_base_got_exit(base));
  event_base_once(base, -1, EV_TIMEOUT, stop, NULL, &soon);
  event_base_dispatch(base);
  SHOW(event_base_got_break(base));
}

int main(void) {
  base = event_base_new();
  set_up();
  ask_about_events();
  ask_about_the_base();
  event_reinit(base); /* as a forked child would */
  ways_to_loop();

  event_del_noblock(&reader);
  event_del_block(interrupt);
  event_free(interrupt);
  event_finalize(0, &reader, last_words);
  event_free_finalize(0, timer, last_words);
  event_base_dispatch(base);
  printf("reader's flags are %#x\n",
         reader.ev_evcallback.evcb_flags);
  event_base_loop(base,
                  EVLOOP_NO_EXIT_ON_EMPTY | EVLOOP_NONBLOCK);
  event_base_free(base);
  return 0;
}
