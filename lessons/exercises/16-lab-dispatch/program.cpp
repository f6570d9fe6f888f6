// Priorities, repeated calls, a delete and a break.
#include <event.h>
#include <loopscope.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static event urgent, mail, news, tidy, thrice, quitter, breaker;

static void on_event(int, short, void* self) {
  if (self == &mail) event_active(&urgent, EV_READ, 1);
  if (self == &quitter) event_del(&quitter);
  if (self == &breaker) event_loopbreak();
}

static void set_up(event& ev, const char* name, int priority,
                   int number = -1, short wants = 0) {
  loopscope_name(&ev, name);
  event_set(&ev, number, wants, on_event, &ev);
  event_priority_set(&ev, priority);
  if (wants) event_add(&ev, nullptr);
}

// The same numbers for the same seed.
static unsigned seed;
static int below(int limit) {
  seed = seed * 1103515245 + 12345;
  return (seed >> 8) % limit;
}

static event* crowd[12];
static int deeds = 300;
static void meddle(int, short, void* slot);

// Each has a page of memory, so that a use after free crashes.
static void renew(event** slot) {
  *slot = (event*)mmap(nullptr, sizeof(event),
                       PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  event_set(*slot, -1, below(2) ? EV_PERSIST : 0, meddle, slot);
  event_priority_set(*slot, below(3));
  timeval a_minute = {60, 0};
  if (below(2)) event_add(*slot, &a_minute);
}

static void meddle(int, short, void* slot) {
  event* self = *(event**)slot;
  event* other = crowd[below(12)];
  if (deeds-- <= 0) return;
  if (below(3) == 0) event_del(other);
  else if (other != self || self->ev_ncalls == 0)
    event_active(other, EV_SIGNAL, below(4));
  if (below(8) == 0) event_loopbreak();
  if (below(4) != 0) return;
  event_del(self);
  renew((event**)slot);
  mprotect(self, sizeof *self, PROT_NONE);
}

static int meddle_at_random() {
  for (event*& slot : crowd) renew(&slot);
  while (deeds > 0) {
    for (event* ev : crowd)
      if (below(2)) event_active(ev, EV_SIGNAL, 1 + below(3));
    event_loop(EVLOOP_NONBLOCK);
  }
  for (int i = 0; i < 3; i++) event_loop(EVLOOP_NONBLOCK);
  puts("emptied");
  return 0;
}

int main(int count, char** words) {
  event_init();
  event_priority_init(3);
  if (count > 1) return seed = atoi(words[1]), meddle_at_random();
  set_up(urgent, "urgent", 0);
  set_up(mail, "mail", 1, 0, EV_READ);
  set_up(news, "news", 1);
  set_up(tidy, "tidy", 2);
  event_active(&tidy, EV_TIMEOUT, 1);
  event_active(&mail, EV_READ, 1);
  event_active(&news, EV_TIMEOUT, 1);
  event_loop(EVLOOP_ONCE);

  set_up(thrice, "thrice", 1, SIGUSR1, EV_SIGNAL | EV_PERSIST);
  set_up(quitter, "quitter", 1, SIGUSR2, EV_SIGNAL | EV_PERSIST);
  event_active(&thrice, EV_SIGNAL, 3);
  event_active(&quitter, EV_SIGNAL, 3);
  event_loop(EVLOOP_ONCE);
  event_del(&thrice);

  set_up(breaker, "breaker", 1);
  event_active(&breaker, EV_SIGNAL, 2);
  event_active(&news, EV_TIMEOUT, 1);
  event_dispatch();
  event_dispatch();
}
