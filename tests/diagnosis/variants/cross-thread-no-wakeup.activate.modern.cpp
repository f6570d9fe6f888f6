// A worker hands its result over with event_active.
#include "../common.h"

#include <event2/thread.h>

#include <thread>

int main() {
#ifdef FIXED
  evthread_use_pthreads();
#endif
  event_base* base = event_base_new();
  event* done = event_new(base, -1, 0, nothing, nullptr);
  event_base_loopexit(base, ms(400));
  std::thread worker([done] {
    usleep(100000);
    event_active(done, EV_READ, 1);  // HERE
  });
  event_base_dispatch(base);
  worker.join();
}
