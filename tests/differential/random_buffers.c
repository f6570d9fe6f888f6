/* Like random_programs.c, with the same arguments, for evbuffers, bufferevents and a listener. */
#include <errno.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <event2/thread.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/un.h>
#include <unistd.h>

#include "evbuffer_calls.h"
#include "world.h"

enum { slot_count = 5, callback_budget = 40, first_descriptor = 110 };

static struct slot {
  struct bufferevent* bev; /* null where freed */
  int peer;                /* the other end of its socket, or -1 */
  int is_pair;
} slots[slot_count];

static struct event_base* base;
static struct evconnlistener* listener;
static struct sockaddr_un address; /* the listener's, which the kernel chose */
static socklen_t address_size;
static int priority_count, callbacks_left;

static void act(int self);

static void react(int self) {
  if (--callbacks_left <= 0) {
    event_base_loopbreak(base);
    return;
  }
  for (int calls = below(3); calls > 0; --calls) act(self);
}

static void on_read(struct bufferevent* bev, void* arg) {
  struct evbuffer* input = bufferevent_get_input(bev);
  observe("read callback b%d with %zu", (int)(intptr_t)arg, evbuffer_get_length(input));
  if (one_in(2)) evbuffer_drain(input, one_in(2) ? SIZE_MAX : some_size());
  react((int)(intptr_t)arg);
}

static void on_write(struct bufferevent* bev, void* arg) {
  observe("write callback b%d with %zu", (int)(intptr_t)arg,
          evbuffer_get_length(bufferevent_get_output(bev)));
  react((int)(intptr_t)arg);
}

static void on_event(struct bufferevent* bev, short what, void* arg) {
  const int error = what & BEV_EVENT_ERROR ? errno : 0;
  observe("event callback b%d %#x errno=%d enabled=%d", (int)(intptr_t)arg, what, error,
          bufferevent_get_enabled(bev));
  react((int)(intptr_t)arg);
}

static void set_callbacks(int i) {
  const int missing = below(12);
  bufferevent_setcb(slots[i].bev, missing == 0 ? NULL : on_read, missing < 4 ? NULL : on_write,
                    missing == 1 ? NULL : on_event, (void*)(intptr_t)i);
}

static int some_options(void) {
  static const int ways[] = {0, 0, BEV_OPT_DEFER_CALLBACKS,
                             BEV_OPT_DEFER_CALLBACKS | BEV_OPT_UNLOCK_CALLBACKS};
  const int options = BEV_OPT_CLOSE_ON_FREE | ANY_OF(ways);
  return one_in(3) ? options | BEV_OPT_THREADSAFE : options;
}

static void close_peer(int i) {
  if (slots[i].peer >= 0) close(slots[i].peer);
  slots[i].peer = -1;
}

static void fill_slot(int i, struct bufferevent* bev, int is_pair) {
  close_peer(i);
  slots[i].bev = bev;
  slots[i].is_pair = is_pair;
  observe("new b%d pair=%d", i, is_pair);
  /* Only now, when nothing is deferred (B4). */
  if (one_in(2))
    observe("priority -> %d", bufferevent_priority_set(bev, below(priority_count + 1)));
  set_callbacks(i);
  if (one_in(4)) observe_changes(bufferevent_get_input(bev), 10 + i);
  if (one_in(4)) observe_changes(bufferevent_get_output(bev), 20 + i);
  if (!one_in(4)) bufferevent_enable(bev, EV_READ);
}

/* The world observes what epoll is told about the higher descriptors. */
static int raised(int fd) {
  const int higher = fcntl(fd, F_DUPFD, first_descriptor);
  close(fd);
  return higher;
}

/* A small kernel buffer makes writes short. */
static int new_socket(int* peer) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0) abort();
  if (one_in(2)) setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &(int){3000}, sizeof(int));
  *peer = ends[1];
  return raised(ends[0]);
}

static int free_slot(int other_than) {
  for (int i = 0; i < slot_count; ++i) {
    if (!slots[i].bev && i != other_than) return i;
  }
  return -1;
}

static void make_bufferevent(int i) {
  const int other = free_slot(i);
  const int options = some_options();
  if (other >= 0 && one_in(3)) {
    struct bufferevent* pair[2];
    if (bufferevent_pair_new(base, options & ~BEV_OPT_THREADSAFE, pair) != 0) abort();
    fill_slot(i, pair[0], 1);
    fill_slot(other, pair[1], 1);
  } else if (one_in(5)) {
    fill_slot(i, bufferevent_socket_new(base, -1, options), 0);
    observe("connect -> %d",
            bufferevent_socket_connect(slots[i].bev, (void*)&address, (int)address_size));
  } else {
    int peer;
    fill_slot(i, bufferevent_socket_new(base, new_socket(&peer), options), 0);
    slots[i].peer = peer;
  }
}

static void on_accept(struct evconnlistener* self, int fd, struct sockaddr* from, int size,
                      void* arg) {
  (void)self, (void)from, (void)arg;
  const int i = free_slot(-1);
  observe("accept callback, address of %d, flags %#x", size, fcntl(fd, F_GETFL));
  if (i < 0) close(fd);
  if (i >= 0) fill_slot(i, bufferevent_socket_new(base, raised(fd), some_options()), 0);
  react(i);
}

static void act_on_listener(void) {
  switch (below(5)) {
    case 0: observe("listener off -> %d", evconnlistener_disable(listener)); break;
    case 1: evconnlistener_set_cb(listener, one_in(3) ? NULL : on_accept, NULL); break;
    default: observe("listener on -> %d", evconnlistener_enable(listener));
  }
}

static void act_as_peer(int i) {
  static char received[most_bytes];
  const int peer = slots[i].peer;
  const size_t size = some_size();
  const int choice = below(20);
  if (peer < 0) return;
  if (choice < 11) {
    observe("peer %d sends -> %zd", i, write(peer, some_bytes(), size));
  } else if (choice < 18) {
    const ssize_t count = read(peer, received, one_in(2) ? most_bytes : size);
    observe("peer %d reads -> %zd: %x", i, count, checksum(received, count));
  } else if (choice < 19) {
    observe("peer %d shuts down -> %d", i, shutdown(peer, below(3)));
  } else {
    observe("peer %d closes", i);
    close_peer(i);
  }
}

static short some_directions(void) {
  static const short directions[] = {EV_READ, EV_WRITE, EV_READ | EV_WRITE};
  return ANY_OF(directions);
}

static void set_timeouts(struct bufferevent* bev) {
  const struct timeval read = {0, 2000L * below(4)};
  const struct timeval write = {0, 3000L * below(3)};
  observe("timeouts %ld %ld -> %d", read.tv_usec, write.tv_usec,
          bufferevent_set_timeouts(bev, one_in(4) ? NULL : &read, &write));
}

static void set_watermarks(struct bufferevent* bev) {
  const short directions = some_directions();
  const size_t low = one_in(2) ? 0 : some_size();
  const size_t high = one_in(4) ? 0 : some_size();
  observe("watermarks %d %zu %zu", directions, low, high);
  bufferevent_setwatermark(bev, directions, low, high);
}

static void trigger(struct bufferevent* bev) {
  int options = one_in(2) ? BEV_TRIG_DEFER_CALLBACKS : 0;
  if (one_in(2)) options |= BEV_TRIG_IGNORE_WATERMARKS;
  observe("trigger %#x", options);
  if (one_in(3)) return bufferevent_trigger_event(bev, BEV_EVENT_TIMEOUT, options);
  bufferevent_trigger(bev, some_directions(), options);
}

static void replace_socket(int i) {
  if (slots[i].is_pair) return;
  const int old = bufferevent_getfd(slots[i].bev);
  close_peer(i);
  observe("setfd -> %d", bufferevent_setfd(slots[i].bev, new_socket(&slots[i].peer)));
  close(old);
}

static void configure_bufferevent(int i) {
  struct bufferevent* bev = slots[i].bev;
  const short directions = some_directions();
  switch (below(16)) {
    case 0:
    case 1: observe("disable %d -> %d", directions, bufferevent_disable(bev, directions)); break;
    case 2:
    case 3: set_timeouts(bev); break;
    case 4:
    case 5: set_watermarks(bev); break;
    case 6: trigger(bev); break;
    case 7:
      observe("flush %d -> %d", directions, bufferevent_flush(bev, directions, below(3)));
      break;
    case 8: observe("limit -> %d", bufferevent_set_max_single_read(bev, some_size())); break;
    case 9: observe("limit -> %d", bufferevent_set_max_single_write(bev, some_size())); break;
    case 10: one_in(3) ? replace_socket(i) : set_callbacks(i); break;
    case 11:
      observe("free");
      slots[i].bev = NULL;
      bufferevent_free(bev);
      break;
    default: observe("enable %d -> %d", directions, bufferevent_enable(bev, directions));
  }
}

/* A partial move into a pair could come back to its source, which libevent has not updated (B6). */
static void move_bytes(int i) {
  const struct slot* to = &slots[below(slot_count)];
  struct evbuffer* src = one_in(3) ? ANY_OF(own_buffers) : bufferevent_get_input(slots[i].bev);
  struct evbuffer* dst = to->bev ? bufferevent_get_output(to->bev) : ANY_OF(own_buffers);
  move_between(src, dst, !(slots[i].is_pair && to->is_pair));
}

static void act_on_bufferevent(int i) {
  if (!slots[i].bev) return make_bufferevent(i);
  struct bufferevent* bev = slots[i].bev;
  const int choice = below(20);
  observe("b%d enabled=%d priority=%d", i, bufferevent_get_enabled(bev),
          bufferevent_get_priority(bev));
  if (choice < 5) {
    const size_t size = some_size();
    observe("write %zu -> %d", size, bufferevent_write(bev, some_bytes(), size));
  } else if (choice < 8) {
    call_on_buffer(one_in(2) ? bufferevent_get_input(bev) : bufferevent_get_output(bev));
  } else if (choice < 10) {
    move_bytes(i);
  } else {
    configure_bufferevent(i);
  }
}

static void act_on_own_buffers(void) {
  if (!one_in(5)) return call_on_own_buffer();
  struct evbuffer* src = ANY_OF(own_buffers);
  move_between(src, ANY_OF(own_buffers), 1);
}

/* One random call, from a callback of bufferevent `self`, or from elsewhere if that is -1. */
static void act(int self) {
  const int choice = below(40);
  const int i = self >= 0 && one_in(2) ? self : below(slot_count);
  if (choice < 22) {
    act_on_bufferevent(i);
  } else if (choice < 33) {
    act_as_peer(i);
  } else if (choice < 37) {
    act_on_own_buffers();
  } else if (choice < 38) {
    act_on_listener();
  } else {
    disturb();
  }
}

static void make_listener(void) {
  const struct sockaddr any = {.sa_family = AF_UNIX};
  const unsigned flags = LEV_OPT_CLOSE_ON_FREE | (one_in(4) ? LEV_OPT_DISABLED : 0);
  listener = evconnlistener_new_bind(base, on_accept, NULL, flags, 3, &any, sizeof any.sa_family);
  address_size = sizeof address;
  getsockname(evconnlistener_get_fd(listener), (void*)&address, &address_size);
}

static void stop_loop(void) {
  event_base_loopbreak(base);
}

static void free_everything(void) {
  evconnlistener_free(listener);
  for (int i = 0; i < slot_count; ++i) {
    if (slots[i].bev) bufferevent_free(slots[i].bev);
    close_peer(i);
  }
  free_own_buffers();
  /* What is deferred still holds references. */
  while (event_base_get_num_events(base, EVENT_BASE_COUNT_ACTIVE) > 0) {
    event_base_loop(base, EVLOOP_NONBLOCK);
  }
  event_base_free(base);
}

static void run_program(void) {
  static const int loop_flags[] = {0, 0, EVLOOP_ONCE, EVLOOP_NONBLOCK};
  base = event_base_new();
  priority_count = 1 + below(3);
  event_base_priority_init(base, priority_count);
  for (int i = 0; i < slot_count; ++i) slots[i] = (struct slot){.peer = -1};
  make_own_buffers(base);
  make_listener();
  for (int rounds = 1 + below(5); rounds > 0; --rounds) {
    callbacks_left = callback_budget;
    for (int calls = below(50); calls > 0; --calls) act_on_own_buffers();
    for (int calls = below(40); calls > 0; --calls) act(-1);
    const int flags = ANY_OF(loop_flags);
    const int result = event_base_loop(base, flags);
    observe("loop %#x -> %d, added=%d active=%d", flags, result,
            event_base_get_num_events(base, EVENT_BASE_COUNT_ADDED),
            event_base_get_num_events(base, EVENT_BASE_COUNT_ACTIVE));
  }
  free_everything();
}

int main(int argc, char** argv) {
  signal(SIGPIPE, SIG_IGN);
  evthread_use_pthreads();
  return run_seeds(argc, argv, run_program, stop_loop);
}
