// Compiles a student's work once, and runs it several times at full speed, within limits that the
// compiler is held to as well.
#pragma once

#include <memory>
#include <set>

#include "model/run/run_spec.h"
#include "trace/contents.h"

namespace loopscope {

inline constexpr std::chrono::seconds usual_time_limit{5};

// Whatever is the machine's fault throws Error: a missing compiler, a full disk.
class Trial {
 public:
  // It is built as `spec` says. The compiler gets six times the program's time.
  explicit Trial(RunSpec spec, Micros time_limit = usual_time_limit);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  // Works for about this long at the run that `spec` describes, which is of the same program, and
  // gives its trace once it has ended. The next call begins another run. If the program does not
  // compile, the trace has no steps.
  std::optional<Trace> advance(const RunSpec& spec, Micros patience);

  // Once it is built: those of the watched functions that it has.
  [[nodiscard]] std::set<std::string> functions() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace loopscope
