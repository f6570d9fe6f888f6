// What the trace points around a wait report.
#pragma once

#include <cerrno>

#include "trace/trace.h"

namespace loopscope {

// Returns the value of wait_begins, for a timeout in milliseconds.
inline std::int64_t wait_limit(std::int64_t timeout) {
  return timeout < 0 ? -1 : timeout * 1000;
}

// Returns the step for a wait that has returned `ready`.
inline Step wait_outcome(int ready) {
  if (ready > 0) return Step::wait_ended;
  if (ready == 0) return Step::wait_timed_out;
  return errno == EINTR ? Step::wait_interrupted
                        : Step::wait_failed;
}

// Returns the value of that step.
inline int count_or_errno(int ready) {
  return ready < 0 ? errno : ready;
}

}  // namespace loopscope
