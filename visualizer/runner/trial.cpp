#include "runner/trial.h"

#include "runner/session.h"

namespace loopscope {

Trial::Trial(RunSpec spec, Micros time_limit) : compile_limit_(6 * time_limit) {
  spec.confined = true;
  spec.time_limit = time_limit;
  session_ =
      std::make_unique<Session>(std::move(spec), Session::Pace::full_speed, Streams::captured);
}

Trial::~Trial() = default;

std::optional<Trace> Trial::advance(Micros patience) {
  const auto deadline = Stopwatch::now() + patience;
  do {
    session_->collect(patience);
    if (session_->status() == LiveRun::Status::compiling &&
        Stopwatch::now() - started_ > compile_limit_) {
      session_->stop(Ending::Reason::slow_compiler,
                     static_cast<int>(compile_limit_ / std::chrono::milliseconds(1)));
    }
    if (session_->status() == LiveRun::Status::ended) return std::move(*session_).take_trace();
  } while (Stopwatch::now() < deadline);
  return std::nullopt;
}

Trace Trial::finish() {
  for (;;) {
    if (std::optional<Trace> trace = advance(std::chrono::milliseconds(100)))
      return std::move(*trace);
  }
}

}  // namespace loopscope
