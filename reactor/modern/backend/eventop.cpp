// What the three back ends have in common. In libevent, each of
// epoll.c, poll.c and select.c does these things for itself.
#include <cerrno>

#include "modern/internal/events.h"

namespace loopscope {

// Starts the back end that `evsel` names, and opens the signal
// pipe. Returns false if the back end cannot start.
bool start_backend(event_base& base) {
  const TraceFrame frame;
  base.evbase = base.evsel->init(base);
  trace(base.evbase ? Step::backend_chosen : Step::backend_failed,
        base, base.evsel->method);
  if (!base.evbase) return false;
  evsig_init_(base);
  return true;
}

// Restores the signal handlers, and frees the back end's state.
void stop_backend(event_base& base) {
  const TraceFrame frame;
  evsig_dealloc_(base);
  base.evsel->dealloc(base);
  trace(Step::backend_released, base);
  base.evbase = nullptr;
}

// Returns what `dispatch` should return after a wait that failed.
// EINTR is not an error: the signal's byte is in the pipe, and the
// next wait will find it.
int result_of_failed_wait(const event_base& base) {
  if (errno == EINTR) return 0;
  event_warn("the wait of %s failed", base.evsel->name);
  return -1;
}

// Returns a random position below `count`, at which a scan begins.
// Always beginning at 0 would favour the same descriptors in every
// iteration. In libevent: evutil_weakrand_range_.
int choose_scan_start(event_base& base, int count) {
  base.weakrand_seed = base.weakrand_seed * 1664525 + 1013904223;
  const std::uint64_t random = base.weakrand_seed;
  const int start = static_cast<int>(random * count >> 32);
  trace(Step::scan_started, base, count, start);
  return start;
}

// Tells the evmap that a descriptor is ready.
void report_ready(event_base& base, int fd, short conditions) {
  const TraceFrame frame(Cause::readiness);
  trace<1>(Step::descriptor_ready, base, conditions & ~EV_ET, fd);
  evmap_io_active_(base, fd, conditions);
}

}  // namespace loopscope
