// Members are destroyed in reverse order, and the base has a lock.
#include "../common.h"

#include <event2/thread.h>

struct Base {
  event_base* base = event_base_new();
  ~Base() { event_base_free(base); }
};

struct Timer {
  event* ev = nullptr;
  ~Timer() { event_free(ev); }  // HERE
};

int main() {
  evthread_use_pthreads();
#ifdef FIXED
  Base loop;
  Timer timers[3];
#else
  Timer timers[3];
  Base loop;
#endif
  for (Timer& timer : timers) timer.ev = evtimer_new(loop.base, nothing, nullptr);
  event_add(timers[0].ev, ms(1000));
}
