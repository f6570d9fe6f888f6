// How a run ended, and what of it the trace lacks. Saved traces hold these numbers.
#pragma once

#include <cstdint>
#include <string>

namespace loopscope {

struct Ending {
  enum class Kind : std::uint8_t {
    exited,      // `code` is the exit status
    signalled,   // `code` is the signal
    step_limit,  // it reached the limit of `code` steps, and was ended
    stopped,     // loopscope ended it, for a `reason`
    not_built,   // there are no steps, and `detail` says why
    cut_short,   // the file ends before the run did
    ran_on,      // the recording stopped at the limit of `code` steps, and the program did not
  };
  enum class Reason : std::uint8_t {
    none,
    stuck,       // it waited for something that could never happen
    time_limit,  // `code` is the limit, in milliseconds
    outlived_interrupts,
    outlived_sigterm,
    channel_overwritten,
    wrong_engine,
    saved_while_running,
    interrupted,    // while it was being compiled
    slow_compiler,  // `code` is the limit, in milliseconds
  };

  Kind kind = Kind::exited;
  int code = 0;
  // The messages of a build that failed. Otherwise it is empty, but for a reason that a trace of
  // format 1 gave in words that no Reason stands for.
  std::string detail;
  Reason reason = Reason::none;
  // Where the trace went on in a child: the first exit status above it that was not 0.
  int parents_status = 0;

  // Otherwise the last step is only where the trace ends.
  [[nodiscard]] bool is_death() const {
    return kind != Kind::ran_on && kind != Kind::cut_short && reason != Reason::saved_while_running;
  }
};

enum class Gap : std::uint8_t {
  childs_loop,     // a forked child ran a loop
  childs_program,  // a descendant ran another program, which was seen to have libevent loaded
  after_exec,      // the recorded process became another program
  no_engine,       // it never called the engine, so any loop was somebody else's
  children_ended,  // loopscope ended children that the program had left running
};

}  // namespace loopscope
