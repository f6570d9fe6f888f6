/* Runs seeded random programs against whichever libevent 2.1 it is linked to, and prints all that
 * each can observe. Two libraries that behave alike print the same.
 *
 *   random_programs FIRST COUNT        a line a seed, with a hash of what it observed
 *   random_programs FIRST COUNT full   every observation
 *
 * A program is made up as it runs: each callback draws its next calls from the seed's sequence, so
 * one callback out of order changes all that follows. */
#include <event2/event.h>
#include <event2/event_struct.h>
#include <event2/thread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "world.h"

/* Exported by libevent 2.1, though no header declares it. */
void event_active_later_(struct event* ev, int res);

enum { max_events = 24, common_count = 3, callback_budget = 120 };

static struct event_base* base;
static struct event* events[max_events]; /* null where freed */
static int event_count, priority_count, callbacks_left, once_count;
static int scans_from_random_start; /* poll and select, whose order no seed decides */
static const struct timeval* common[common_count];

static void act(int self);

static int flags_of(const struct event* ev) {
  return ev->ev_evcallback.evcb_flags;
}

static int is_finalizing(const struct event* ev) {
  return flags_of(ev) & EVLIST_FINALIZING;
}

/* Few different values, so that deadlines often tie. */
static const struct timeval* some_duration(void) {
  static const long micros[] = {0, 1000, 1000, 2000, 2000, 2000, 3000, 5000, 1500, 20000, 1200000};
  static struct timeval tv;
  if (one_in(4)) return common[below(common_count)];
  const long chosen = ANY_OF(micros);
  tv = (struct timeval){chosen / 1000000, chosen % 1000000};
  return &tv;
}

static void react(int self) {
  if (--callbacks_left <= 0) {
    event_base_loopbreak(base);
    return;
  }
  for (int calls = below(4); calls > 0; --calls) act(self);
}

static void on_event(evutil_socket_t fd, short what, void* arg) {
  const int self = (int)(intptr_t)arg;
  observe("callback e%d fd=%d what=%#x flags=%#x running=%d", self, fd, what, flags_of(events[self]),
          event_base_get_running_event(base) == events[self]);
  if ((what & EV_READ) && !one_in(4)) drain(fd);
  react(self);
}

static void on_once(evutil_socket_t fd, short what, void* arg) {
  observe("callback once%d fd=%d what=%#x", (int)(intptr_t)arg, fd, what);
  react(-1);
}

static void on_finalize(struct event* ev, void* arg) {
  const int self = (int)(intptr_t)arg;
  observe("finalizer e%d flags=%#x", self, flags_of(ev));
  events[self] = NULL;
}

/* poll and select get one descriptor only. */
static int some_socket(void) {
  return watched_socket(scans_from_random_start ? 0 : below(socket_count));
}

static void make_event(int i) {
  static const short io[] = {EV_READ,  EV_READ,   EV_READ,           EV_READ | EV_WRITE,
                             EV_WRITE, EV_CLOSED, EV_READ | EV_CLOSED};
  int fd = -1;
  short what = one_in(2) ? EV_PERSIST : 0;
  const int kind = below(10);
  if (kind < 3) {
    fd = some_socket();
    what |= ANY_OF(io);
    if (fd == watched_socket(socket_count - 1)) what |= EV_ET;
  } else if (kind < 5) {
    fd = some_signal();
    what |= EV_SIGNAL;
  }
  events[i] = event_new(base, fd, what, on_event, (void*)(intptr_t)i);
  observe("new e%d fd=%d what=%#x", i, fd, what);
  if (one_in(2)) event_priority_set(events[i], below(priority_count));
}

/* libevent writes through a dangling ev_pncalls after this (M1), so its result is no oracle. */
static int owes_calls(const struct event* ev) {
  return (event_get_events(ev) & EV_SIGNAL) && ev->ev_.ev_signal.ev_pncalls != NULL;
}

static void remove_somehow(int i) {
  struct event* ev = events[i];
  const int how = below(10);
  if (how == 0) {
    observe("remove_timer e%d -> %d", i, event_remove_timer(ev));
  } else if (how == 1 && !is_finalizing(ev)) {
    observe("free e%d", i);
    event_free(ev);
    events[i] = NULL;
  } else if (how == 2 && !is_finalizing(ev)) {
    observe("free_finalize e%d -> %d", i, event_free_finalize(0, ev, on_finalize));
  } else {
    observe("del e%d -> %d", i, event_del(ev));
  }
}

static void inspect(int i) {
  struct timeval when = {0, 0};
  /* For an event that never had a deadline, libevent reports uninitialised memory. */
  const int timed = flags_of(events[i]) & EVLIST_TIMEOUT;
  const int pending = event_pending(events[i], 0xff, timed ? &when : NULL);
  observe("pending e%d -> %#x at %ld.%06ld", i, pending, (long)when.tv_sec, (long)when.tv_usec);
}

static void act_on_event(int i) {
  static const int results[] = {EV_TIMEOUT, EV_READ, EV_WRITE, EV_SIGNAL};
  if (!events[i]) make_event(i);
  struct event* ev = events[i];
  const int choice = below(20);
  if (owes_calls(ev)) {
    inspect(i);
  } else if (choice < 9) {
    observe("add e%d with a time -> %d", i, event_add(ev, some_duration()));
  } else if (choice < 12) {
    observe("add e%d -> %d", i, event_add(ev, NULL));
  } else if (choice < 15) {
    remove_somehow(i);
  } else if (choice < 17) {
    const int result = ANY_OF(results);
    observe("active e%d %#x", i, result);
    event_active(ev, result, (short)below(3));
  } else if (choice < 18) {
    observe("active_later e%d", i);
    event_active_later_(ev, ANY_OF(results));
  } else if (choice < 19) {
    observe("priority e%d -> %d", i, event_priority_set(ev, below(priority_count + 1)));
  } else {
    inspect(i);
  }
  if (events[i]) observe("  flags=%#x", flags_of(ev));
}

static int list_event(const struct event_base* owner, const struct event* ev, void* arg) {
  (void)owner, (void)arg;
  const int ours = event_get_callback(ev) == on_event;
  observe("  holds e%d flags=%#x", ours ? (int)(intptr_t)event_get_callback_arg(ev) : -1,
          flags_of(ev));
  return 0;
}

static void inspect_base(void) {
  struct timeval now;
  event_base_gettimeofday_cached(base, &now);
  observe("added=%d active=%d most added=%d most active=%d cached=%ld.%06ld",
          event_base_get_num_events(base, EVENT_BASE_COUNT_ADDED),
          event_base_get_num_events(base, EVENT_BASE_COUNT_ACTIVE),
          event_base_get_max_events(base, EVENT_BASE_COUNT_ADDED, 0),
          event_base_get_max_events(base, EVENT_BASE_COUNT_ACTIVE, 0), (long)now.tv_sec,
          (long)now.tv_usec);
  event_base_foreach_event(base, list_event, NULL);
}

static void once(void) {
  const int fd = one_in(2) ? some_socket() : -1;
  const struct timeval* tv = one_in(3) ? NULL : some_duration();
  void* name = (void*)(intptr_t)++once_count;
  observe("once -> %d", event_base_once(base, fd, fd < 0 ? EV_TIMEOUT : EV_READ, on_once, name, tv));
}

static void act_on_base(int self) {
  switch (below(12)) {
    case 0: observe("loopbreak -> %d", event_base_loopbreak(base)); break;
    case 1: observe("loopcontinue -> %d", event_base_loopcontinue(base)); break;
    case 2:
      observe("loopexit -> %d", event_base_loopexit(base, one_in(2) ? NULL : some_duration()));
      break;
    case 3: observe("update_cache_time -> %d", event_base_update_cache_time(base)); break;
    case 4: event_base_active_by_fd(base, some_socket(), one_in(3) ? EV_TIMEOUT : EV_READ); break;
    case 5:
      if (self < 0 || !events[self] || !owes_calls(events[self])) {
        event_base_active_by_signal(base, some_signal());
      }
      break;
    case 6:
    case 7:
    case 8: once(); break;
    default: inspect_base();
  }
}

/* One random call, from the callback of event `self`, or from elsewhere if that is -1. */
static void act(int self) {
  const int choice = below(20);
  if (choice < 3 && self >= 0) {
    act_on_event(self);
  } else if (choice < 13) {
    act_on_event(below(event_count));
  } else if (choice < 17) {
    disturb();
  } else {
    act_on_base(self);
  }
}

static void configure(struct event_config* config) {
  const int method = below(8);
  scans_from_random_start = method < 2;
  if (method < 2) event_config_avoid_method(config, "epoll");
  if (method < 1) event_config_avoid_method(config, "poll");
  if (method == 2) event_config_set_flag(config, EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST);
  if (scans_from_random_start || one_in(2)) event_config_set_flag(config, EVENT_BASE_FLAG_NOLOCK);
  if (one_in(6)) event_config_set_flag(config, EVENT_BASE_FLAG_NO_CACHE_TIME);
  if (one_in(4)) {
    const struct timeval* interval = one_in(2) ? &(struct timeval){0, 2000} : NULL;
    const int most_callbacks = below(5) - 1;
    event_config_set_max_dispatch_interval(config, interval, most_callbacks, below(3));
  }
}

static void make_base(void) {
  static const struct timeval durations[common_count] = {{0, 2000}, {0, 5000}, {1, 200000}};
  struct event_config* config = event_config_new();
  configure(config);
  base = event_base_new_with_config(config);
  event_config_free(config);
  priority_count = 1 + below(3);
  event_base_priority_init(base, priority_count);
  for (int i = 0; i < common_count; ++i) {
    common[i] = event_base_init_common_timeout(base, &durations[i]);
  }
  observe("%s with %d priorities", event_base_get_method(base), priority_count);
}

static void stop_loop(void) {
  event_base_loopbreak(base);
}

static void run_program(void) {
  static const int loop_flags[] = {
      0, 0, 0, EVLOOP_ONCE, EVLOOP_NONBLOCK, EVLOOP_ONCE | EVLOOP_NONBLOCK, EVLOOP_NO_EXIT_ON_EMPTY};
  make_base();
  event_count = 2 + below(max_events - 1);
  once_count = 0;
  for (int rounds = 1 + below(4); rounds > 0; --rounds) {
    for (int calls = below(3 * event_count); calls >= 0; --calls) act(-1);
    callbacks_left = callback_budget;
    const int flags = ANY_OF(loop_flags);
    const int result = event_base_loop(base, flags);
    observe("loop %#x -> %d exit=%d break=%d", flags, result, event_base_got_exit(base),
            event_base_got_break(base));
    inspect_base();
  }
  for (int i = 0; i < event_count; ++i) {
    if (!events[i] || is_finalizing(events[i])) continue;
    event_free(events[i]);
    events[i] = NULL;
  }
  event_base_free(base);
}

int main(int argc, char** argv) {
  evthread_use_pthreads();
  return run_seeds(argc, argv, run_program, stop_loop);
}
