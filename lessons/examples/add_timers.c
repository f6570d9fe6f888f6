/* The ways of event_add_nolock_ with a timer: first in the heap or not, moved, repeating, given
 * more time when it had already run out, and refused because it is being finalized. */
#include <event2/event.h>
#include <stdio.h>
#include <unistd.h>

static struct event_base* base;
static struct event *impatient, *repeating, *late;

static const struct timeval soon = {0, 10000}, later = {0, 30000};

static void on_impatient(evutil_socket_t fd, short what, void* arg) {
  puts("impatient: out of time");
}

/* Due together with `impatient`, and more urgent. */
static void on_reprieve(evutil_socket_t fd, short what, void* arg) {
  puts("reprieve: impatient gets more time, so its queued call is cancelled");
  event_add(impatient, &later);
}

static void on_finalized(struct event* ev, void* arg) {
  puts("repeating: finalized");
}

static void on_repeating(evutil_socket_t fd, short what, void* arg) {
  static int calls;
  printf("repeating: call %d\n", ++calls);
  if (calls < 2) return;
  event_free_finalize(0, repeating, on_finalized);
  printf("adding it again gives %d\n", event_add(repeating, &soon));
}

static void on_late(evutil_socket_t fd, short what, void* arg) {
  puts("late: out of time");
}

int main(void) {
  base = event_base_new();
  event_base_priority_init(base, 2);
  struct event* reprieve = evtimer_new(base, on_reprieve, NULL);
  event_priority_set(reprieve, 0);
  impatient = evtimer_new(base, on_impatient, NULL);
  repeating = event_new(base, -1, EV_PERSIST, on_repeating, NULL);
  late = evtimer_new(base, on_late, NULL);

  event_add(impatient, &later); /* the earliest, being the only one */
  event_add(impatient, &soon);  /* moves the deadline */
  event_add(impatient, NULL);   /* leaves it alone */
  event_add(reprieve, &soon);
  event_add(repeating, &later); /* remembers its interval */

  usleep(20000); /* the top of the heap is overdue after this */
  event_add(late, &later);

  event_base_dispatch(base);
  event_free(reprieve);
  event_free(impatient);
  event_free(late);
  event_base_free(base);
  return 0;
}
