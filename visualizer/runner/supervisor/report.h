// What passes over the lifeline: the socket whose closing is the supervisor's cue to clear up.
#pragma once

#include <cstdint>

namespace loopscope::supervisor {

// The first one says that the command has started, or could not. Each later one is of a child that
// has ended: the command, or a descendant whose own parent had ended before.
struct Report {
  int pid = 0;            // 0 once no process is left
  int error = 0;          // errno, if it could not start
  int status = 0;         // as waitpid gives it
  std::int64_t time = 0;  // microseconds on CLOCK_MONOTONIC
};

// Asks for a signal to be sent. Only the supervisor knows that a child's pid is still that child's.
struct Order {
  int pid = 0;
  int signal = 0;
};

}  // namespace loopscope::supervisor
