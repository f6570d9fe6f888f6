// One run of a program, from its compilation to its end. It has no thread: all happens in
// `collect`.
#pragma once

#include "model/run/live_run.h"
#include "runner/collect/collector.h"
#include "runner/compile/build.h"
#include "runner/compile/program.h"
#include "runner/family_watch.h"
#include "runner/prebuilt.h"
#include "runner/run.h"
#include "runner/system/work_clock.h"

namespace loopscope {

class Session final : public LiveRun {
 public:
  enum class Pace : std::uint8_t { stepped, full_speed };

  // `built`, if given, is the spec's program, and outlives this.
  Session(RunSpec spec, Pace pace, Streams streams, const Prebuilt* built = nullptr);

  [[nodiscard]] const Trace& trace() const override { return trace_; }
  [[nodiscard]] Status status() const override;
  void allow(std::size_t steps) override;
  void allow_until(Micros time) override;
  void collect(Micros patience) override;
  void act(const Action& action) override;

  // See FamilyWatch::signal.
  void signal(int number, bool from_terminal = false);
  // `code` is as in Ending.
  void stop(Ending::Reason reason, int code = 0);

  // Whether the program has outlasted its recording, and still runs. `collect` then passes its
  // output on, and in the end gives the trace the program's own ending.
  [[nodiscard]] bool runs_on() const;

  Trace take_trace() && { return std::move(trace_); }

  // For a caller that saves the trace as it grows, and need not keep the records.
  void discard_records() {
    trace_.records.clear();
    trace_.observations.clear();
  }
  std::vector<Thing> take_renamed();

 private:
  using Stopwatch = std::chrono::steady_clock;
  struct Unmap {
    void operator()(probe::Channel* channel) const;
  };

  void follow_compiler(Micros patience);
  void launch(const std::filesystem::path& executable);
  void allow(std::size_t steps, Micros time);
  [[nodiscard]] bool inherits_input() const;
  [[nodiscard]] std::vector<std::string> environment(int channel) const;
  Micros time_used(Stopwatch::time_point now);
  bool attend();
  void watch_over(Stopwatch::time_point now);
  void let_run_on();
  void see_off(Micros patience);
  void finish(Ending ending);

  RunSpec spec_;
  Pace pace_;
  Streams streams_;
  Program program_;
  Trace trace_;
  std::size_t allowed_ = 1;
  Micros allowed_time_{probe::never};
  std::vector<Action> early_actions_;  // asked for while it was compiling

  const Prebuilt* built_ = nullptr;
  std::optional<Build> build_;
  std::unique_ptr<probe::Channel, Unmap> channel_;
  std::optional<Collector> collector_;
  std::optional<Process> process_;
  std::optional<FamilyWatch> family_;

  WorkClock work_;  // of a confined program
  Stopwatch::time_point started_;
  Stopwatch::time_point last_heard_;
  Micros nap_{};
};

}  // namespace loopscope
