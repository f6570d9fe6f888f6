/* The less usual ways through libevent 2.1's event_add. */
#include <event2/event.h>
#include <event2/event_struct.h>
#include <loopscope.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* The library exports these, though no header declares them. */
void event_active_later_(struct event *ev, int res);
void event_base_add_virtual_(struct event_base *base);
void event_base_del_virtual_(struct event_base *base);
void event_deferred_cb_init_(
    struct event_callback *cb, unsigned char priority,
    void (*call)(struct event_callback *, void *), void *arg);
int event_deferred_cb_schedule_(struct event_base *base,
                                struct event_callback *cb);

static struct event_base *base;
static struct event ev[8];
static struct timeval second = {1, 0}, brief = {0, 8 * 1000};

static void nothing(int fd, short what, void *arg) {}
static void deferred(struct event_callback *cb, void *arg) {}

static void thrice(int sig, short what, void *arg) {
  static int calls;
  printf("call %d of 3\n", ++calls);
  if (calls == 1) event_add(arg, &second);
  if (calls == 3) event_del(arg);
}

static void tick(int fd, short what, void *arg) {
  static int ticks;
  if (++ticks == 2) event_del(arg);
}

static struct event *make(const char *name, int fd, short what,
                          event_callback_fn callback) {
  static int made;
  struct event *one = &ev[made++];
  loopscope_name(one, name);
  event_assign(one, base, fd, what, callback, one);
  return one;
}

static void add_again(void) {
  struct event *moved = make("moved", -1, 0, nothing);
  event_add(moved, &second);
  event_add(moved, &brief);
  event_base_dispatch(base);

  struct event *queued = make("queued", -1, 0, nothing);
  event_active(queued, EV_TIMEOUT, 1);
  event_add(queued, &brief);
  struct event *sig = make("sig", SIGUSR1, EV_SIGNAL, thrice);
  event_active(sig, EV_TIMEOUT, 3);
  event_base_dispatch(base);
}

static void repeat_and_share(void) {
  event_add(make("tick", -1, EV_PERSIST, tick), &brief);
  event_base_dispatch(base);

  const struct timeval *common =
      event_base_init_common_timeout(base, &second);
  event_add(make("tagged", -1, 0, nothing), common);
  event_add(make("plain", -1, 0, nothing), &second);
  event_base_dispatch(base);
}

static void internals(void) {
  static struct event_callback bare;
  event_active_later_(make("late", -1, 0, nothing), EV_READ);
  event_deferred_cb_init_(&bare, 0, deferred, NULL);
  event_deferred_cb_schedule_(base, &bare);
  event_base_dispatch(base);
  event_base_add_virtual_(base);
  event_base_del_virtual_(base);
}

int main(void) {
  /* Stands for building libevent with USE_REINSERT_TIMEOUT. */
  setenv("EVENT_USE_REINSERT_TIMEOUT", "1", 1);
  base = event_base_new();
  add_again();
  repeat_and_share();
  internals();
  event_base_free(base);
  return 0;
}
