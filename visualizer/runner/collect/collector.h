// Reads the channel of a running program, and makes a trace of what it finds there.
#pragma once

#include <array>

#include "runner/collect/observations.h"
#include "runner/collect/output_stream.h"
#include "runner/collect/places.h"
#include "runner/outside/outside_driver.h"

namespace loopscope {

class Collector {
 public:
  // With `echo`, the program's output is also copied to loopscope's own.
  Collector(Trace& trace, probe::Channel& channel, const RunSpec& spec, SourceTexts sources,
            bool echo);

  // Takes in what is there, and answers the program's questions. Returns whether there was
  // anything.
  bool drain();
  // For a recorded process that is gone: takes in what it left, so that another can go on.
  void part_with_process();
  // Adds the last step, at the time that the program's clock showed at this moment.
  void finish(Ending ending, std::chrono::steady_clock::time_point moment);
  // For a program that runs on after that. Returns whether it has printed anything.
  bool pass_output_on();

  // Does for a program that has long been silent what it would have asked for. Returns the signal
  // to send it, or 0.
  int act_unasked(Micros silence);

  // Gives a verdict if the program has written over the channel's words of control.
  void check_channel(std::size_t allowed);

  // Why the program must be ended, if it must.
  [[nodiscard]] const std::optional<Ending>& verdict() const { return verdict_; }
  [[nodiscard]] std::size_t steps() const { return steps_; }
  // Up to the last one that is about a base or an event.
  [[nodiscard]] std::size_t steps_of_engine() const { return steps_of_engine_; }
  [[nodiscard]] Micros time() const { return time_; }
  [[nodiscard]] bool is_finished() const { return trace_.ending.has_value(); }
  [[nodiscard]] bool has_caught_up() const { return caught_up_; }

  OutsideDriver& outside() { return outside_; }
  TraceBuilder& builder() { return builder_; }
  OutputStream& stream(int descriptor) { return streams_[descriptor == 2 ? 1 : 0]; }

 private:
  bool read_entries(bool skip_holes);
  void look_ahead() const;
  bool read_output();
  void take_entry(const probe::Entry& entry);
  void take_shared_step(RawStep step);
  void take_note(probe::Message message, probe::FrameId frame);
  void take_text(const probe::Message& message, probe::FrameId frame, const std::string& text);
  void answer(const probe::Message& question);
  [[nodiscard]] Micros clock_at(std::chrono::steady_clock::time_point moment) const;
  [[nodiscard]] Micros in_order(Micros time) const;
  void add(const RawStep& step);
  void add_output(RawStep step, std::uint64_t end);
  void add_unclaimed_output();
  void note_fatal_write();
  void add_misuse(const probe::Misuse& misuse);
  void stop_keeping_output();
  void add_happening(RawStep step, const Happening& happening);
  void stop(Ending::Reason reason);

  Trace& trace_;
  probe::Channel& channel_;
  std::size_t max_steps_;
  Ending::Kind at_limit_;
  TraceBuilder builder_;
  Places places_;
  OutsideDriver outside_;
  Observations observations_{trace_};
  std::array<OutputStream, 2> streams_;

  std::uint32_t consumed_ = 0;
  std::size_t steps_ = 0;
  std::size_t steps_of_engine_ = 0;
  Micros time_{};
  std::uint64_t output_kept_ = 0;
  std::map<std::uint16_t, std::string> spelt_;  // by thread
  std::optional<Happening> owed_;               // the program is about to take its step
  RawStep last_step_{.kind = Step::program_ended};
  std::optional<Ending> verdict_;
  bool caught_up_ = false;
  bool finishing_ = false;
};

}  // namespace loopscope
