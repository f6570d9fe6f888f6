/* What the evmap answers event_add_nolock_: 1 for news, 0 for a descriptor that is watched already,
 * and -1 when the kernel refuses. */
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void on_older(evutil_socket_t fd, short what, void* arg) {
  puts("older reader");
}

static void on_newer(evutil_socket_t fd, short what, void* arg) {
  puts("newer reader");
}

static void on_uncatchable(evutil_socket_t fd, short what, void* arg) {}

int main(void) {
  struct event_base* base = event_base_new();
  evutil_socket_t pair[2];
  evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  evutil_make_socket_nonblocking(pair[0]);
  struct event* older = event_new(base, pair[0], EV_READ, on_older, NULL);
  struct event* newer = event_new(base, pair[0], EV_READ, on_newer, NULL);
  struct event* uncatchable = evsignal_new(base, SIGKILL, on_uncatchable, NULL);

  event_add(older, NULL); /* 1: nread goes from 0 to 1 */
  event_add(newer, NULL); /* 0: it goes from 1 to 2 */
  event_add(newer, NULL); /* the evmap is not asked again */
  printf("adding SIGKILL gives %d\n", event_add(uncatchable, NULL));

  send(pair[1], "x", 1, 0);
  event_base_dispatch(base);

  event_free(older);
  event_free(newer);
  event_free(uncatchable);
  event_base_free(base);
  close(pair[0]);
  close(pair[1]);
  return 0;
}
