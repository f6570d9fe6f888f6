// A zero interval, for an event that the library allocates.
#include "../common.h"

int main() {
  event_base* base = event_base_new();
  event* idle = event_new(base, -1, EV_PERSIST, [](int, short, void*) {}, nullptr);
#ifdef FIXED
  event_add(idle, ms(5));
#else
  event_add(idle, ms(0));  // HERE
#endif
  event_base_loop(base, EVLOOP_ONCE);
  event_base_loopexit(base, ms(20));
  event_base_dispatch(base);
  event_free(idle);
}
