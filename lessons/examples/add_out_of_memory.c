/* event_add_nolock_ reserves its heap slot before anything else. So when memory has run out, the
 * add fails and the descriptor is not left half registered. */
#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int starving;

static void* allocate(size_t size) {
  return starving ? NULL : malloc(size);
}

static void* reallocate(void* block, size_t size) {
  return starving ? NULL : realloc(block, size);
}

static void on_reply(evutil_socket_t fd, short what, void* arg) {
  puts(what & EV_READ ? "a reply" : "no reply in time");
}

int main(void) {
  event_set_mem_functions(allocate, reallocate, free);
  struct event_base* base = event_base_new();
  evutil_socket_t pair[2];
  evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  struct event* reply = event_new(base, pair[0], EV_READ, on_reply, NULL);
  const struct timeval patience = {0, 10000};

  starving = 1;
  printf("without memory, event_add gives %d\n", event_add(reply, &patience));
  printf("and the event is pending for %d\n", event_pending(reply, EV_READ | EV_TIMEOUT, NULL));
  starving = 0;
  printf("with memory, it gives %d\n", event_add(reply, &patience));

  event_base_dispatch(base);
  event_free(reply);
  event_base_free(base);
  close(pair[0]);
  close(pair[1]);
  return 0;
}
