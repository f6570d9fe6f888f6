// One run of a program, from its compilation to its end. It has no thread: all happens in
// `collect`.
#pragma once

#include "model/run/live_run.h"
#include "runner/collect/collector.h"
#include "runner/compile/compilation.h"
#include "runner/run.h"

namespace loopscope {

class Session final : public LiveRun {
 public:
  enum class Pace : std::uint8_t { stepped, full_speed };

  Session(RunSpec spec, Pace pace, Streams streams);

  [[nodiscard]] const Trace& trace() const override { return trace_; }
  [[nodiscard]] Status status() const override;
  void allow(std::size_t steps) override;
  void collect(Micros patience) override;
  void act(const Action& action) override;

  // Whether Ctrl-C at loopscope's terminal reaches the program by itself.
  [[nodiscard]] bool shares_terminal() const;
  void signal(int number);
  void stop(std::string reason);

  Trace take_trace() && { return std::move(trace_); }

  // For a caller that saves the trace as it grows, and need not keep the records.
  void discard_records() { trace_.records.clear(); }
  std::vector<Thing> take_renamed();

 private:
  using Stopwatch = std::chrono::steady_clock;
  struct Unmap {
    void operator()(probe::Channel* channel) const;
  };

  void follow_compiler(Micros patience);
  void launch(const std::filesystem::path& executable);
  [[nodiscard]] bool inherits_input() const;
  [[nodiscard]] std::vector<std::string> environment() const;
  bool attend();
  void watch_over(Stopwatch::time_point now);
  void finish(Ending ending);

  RunSpec spec_;
  Pace pace_;
  Streams streams_;
  Program program_;
  Trace trace_;
  std::size_t allowed_ = 1;
  std::vector<Action> early_actions_;  // asked for while it was compiling

  std::optional<Compilation> compilation_;
  std::unique_ptr<probe::Channel, Unmap> channel_;
  std::optional<Collector> collector_;
  std::optional<Process> process_;

  Stopwatch::time_point started_;
  Stopwatch::time_point last_heard_;
  std::optional<Stopwatch::time_point> exited_;
  Micros nap_{};
};

}  // namespace loopscope
