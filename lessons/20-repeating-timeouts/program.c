/* A timer that repeats, then timers that share a duration. */
#include <event2/event.h>
#include <loopscope.h>
#include <stdio.h>
#include <unistd.h>

static struct event_base *base;
static struct event *ticker;

static void tick(int fd, short what, void *arg) {
  static int calls;
  printf("tick %d\n", ++calls);
  if (calls == 1) usleep(30 * 1000);  /* a little slow */
  if (calls == 2) usleep(250 * 1000); /* far too slow */
  if (calls == 4) event_del(ticker);
}

static void idle(int fd, short what, void *name) {
  printf("%s is idle\n", (char *)name);
}

static struct event *client(char *name,
                            const struct timeval *limit) {
  struct event *ev = evtimer_new(base, idle, name);
  loopscope_name(ev, name);
  event_add(ev, limit);
  return ev;
}

int main(void) {
  struct timeval interval = {0, 100 * 1000};
  base = event_base_new();
  ticker = event_new(base, -1, EV_PERSIST, tick, NULL);
  event_add(ticker, &interval);
  event_base_dispatch(base);
  event_free(ticker);

  struct timeval five = {5, 0};
  const struct timeval *common =
      event_base_init_common_timeout(base, &five);
  struct event *clients[4];
  clients[0] = client("ann", common);
  clients[1] = client("bob", common);
  clients[2] = client("cat", common);
  sleep(1);
  clients[3] = client("dan", &five);
  sleep(1);
  event_add(clients[0], common); /* ann has spoken */
  event_base_dispatch(base);

  for (int i = 0; i < 4; i++) event_free(clients[i]);
  event_base_free(base);
  return 0;
}
