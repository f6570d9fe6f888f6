// What the three back ends have in common.
#include "modern/internal/eventop.h"

#include <cerrno>

#include "modern/internal/event_base.h"
#include "support/log.h"

namespace loopscope {

const char* Backend::name() const {
  return base_.evsel->name;
}

// A signal is no failure, and needs no special care either: its
// byte is in the pipe, and the next wait will find that.
int Backend::failed_wait() const {
  if (errno == EINTR) return 0;
  event_warn("the wait of %s failed", name());
  return -1;
}

// Always starting at the first would favour the same descriptors in
// every iteration. Any rough randomness will do (evutil.c).
int Backend::scan_start(int count) {
  base_.weakrand_seed = base_.weakrand_seed * 1664525 + 1013904223;
  const int start = static_cast<int>(
      std::uint64_t{base_.weakrand_seed} * count >> 32);
  trace(Step::scan_started, base_, count, start);
  return start;
}

void Backend::report_ready(int fd, short conditions) {
  const TraceFrame frame(Cause::readiness);
  trace(Step::descriptor_ready, base_, conditions & ~EV_ET, fd);
  evmap_io_active_(base_, fd, conditions);
}

}  // namespace loopscope
