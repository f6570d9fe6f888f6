// Priorities, repeated calls, a delete and a break.
#include <event.h>
#include <loopscope.h>
#include <signal.h>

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

int main() {
  event_init();
  event_priority_init(3);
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
