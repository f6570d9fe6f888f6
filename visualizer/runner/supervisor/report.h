// What the supervisor tells loopscope, over the socket whose closing is its cue to clear up.
#pragma once

namespace loopscope::supervisor {

inline constexpr int lifeline = 3;

// It sends one when the command has started, or could not, and one when it has ended.
struct Report {
  int pid = 0;
  int error = 0;   // errno, if it could not start
  int status = 0;  // as waitpid gives it
};

}  // namespace loopscope::supervisor
