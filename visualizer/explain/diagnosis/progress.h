// When each thread, loop and descriptor last got anywhere. A spin is a thread that neither rests
// nor moves anything, and a stall is work that a loop sleeps through.
#pragma once

#include "explain/diagnosis/by_id.h"
#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

// All three hold steps, of which 0 stands for never.
struct ThreadProgress {
  StepIndex latest = 0;
  StepIndex rested_at = 0;   // it slept or blocked, or its wait timed out
  StepIndex moved_at = 0;    // it moved bytes or a connection, or printed something new
  StepIndex worked_at = 0;   // its own code was found to take time
  StepIndex printed_at = 0;  //
  Micros waited{};           // in all its loops' waits
};

struct LoopProgress {
  StepIndex entered_at = 0;
  StepIndex ran_dry_at = 0;  // it ran out of events, and has not been entered since
  StepIndex slept_at = 0;    // its latest wait that was allowed to take time
  StepIndex woke_at = 0;     // the end of that, once it has ended
};

struct DescriptorProgress {
  StepIndex taken_at = 0;   // bytes or a connection were taken from it
  StepIndex filled_at = 0;  // some were found waiting, where none had been
  StepIndex grown_at = 0;   // more were found waiting
  std::int64_t waiting = 0;
};

class RunProgress {
 public:
  RunProgress(const Trace& trace, const State& state) : trace_(trace), state_(state) {}

  // Is given every step, before it is applied.
  void follow(StepIndex step);

  [[nodiscard]] const ThreadProgress& of(ThreadId thread) const { return threads_[thread]; }
  [[nodiscard]] const LoopProgress& of(BaseId base) const { return loops_[base]; }
  [[nodiscard]] const DescriptorProgress& of(int descriptor) const {
    return descriptors_[slot_of(descriptor)];
  }
  // The latest step at which the program sent itself a signal, and what was observed of that.
  [[nodiscard]] const Observation& raised() const { return raised_; }

  // Whether the loop has shown that it will do nothing about what has waited since this step: it
  // has slept for a good while, has run out of events, or slept with no limit until the end.
  [[nodiscard]] bool has_ignored(BaseId base, StepIndex since) const;

 private:
  void note_call(IoCall call, int descriptor);
  void note_wait_over(const Record& record);
  void note_output(const Record& record);
  void observe(const Observation& seen);
  ThreadProgress& stepping_thread() { return threads_[trace_.records[step_].thread]; }

  const Trace& trace_;
  const State& state_;
  StepIndex step_ = 0;
  ById<ThreadProgress> threads_;
  ById<LoopProgress> loops_;
  ById<DescriptorProgress> descriptors_;
  Observation raised_;
};

}  // namespace loopscope
