/* Each of three workers wants SIGTERM on its own base. */
#include "../common.h"

int main(void) {
  for (int i = 0; i < 3; ++i) {
    struct event* stop = evsignal_new(event_base_new(), SIGTERM, nothing, NULL);
    event_add(stop, NULL); /* HERE */
#ifdef FIXED
    event_free(stop);
#endif
  }
}
