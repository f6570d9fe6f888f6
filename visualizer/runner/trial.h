// Runs a student's work at full speed, within limits that the compiler is held to as well.
#pragma once

#include <memory>

#include "model/run/run_spec.h"
#include "trace/contents.h"

namespace loopscope {

class Session;

inline constexpr std::chrono::seconds usual_time_limit{5};

class Trial {
 public:
  // Throws Error if a file is missing. The compiler gets six times the program's time.
  explicit Trial(RunSpec spec, Micros time_limit = usual_time_limit);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  // The trace, once, when the run has ended. Works towards that for about this long.
  std::optional<Trace> advance(Micros patience);
  Trace finish();

 private:
  using Stopwatch = std::chrono::steady_clock;

  std::unique_ptr<Session> session_;
  Micros compile_limit_;
  Stopwatch::time_point started_ = Stopwatch::now();
};

}  // namespace loopscope
