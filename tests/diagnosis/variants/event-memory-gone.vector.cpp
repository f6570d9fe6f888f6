// A vector moves its events when it grows.
#include "../common.h"

#include <vector>

int main() {
  event_init();
  std::vector<event> timers(1);
#ifdef FIXED
  timers.reserve(2);
#endif
  evtimer_set(&timers[0], nothing, nullptr);
  evtimer_add(&timers[0], ms(1));
  timers.emplace_back();  // HERE
  alarm(1);
  event_dispatch();
}
