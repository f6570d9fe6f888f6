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
  int ends[2];
  pipe(ends);
  event_base_once(base, ends[0], EV_READ, nothing, nullptr, nullptr);
  std::thread worker([&] {
    let_block(getpid());
    event_active(done, EV_READ, 1);  // HERE
    usleep(200000);
    write(ends[1], "x", 1);
  });
  event_base_dispatch(base);
  worker.join();
}
