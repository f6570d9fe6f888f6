// Gives the state after any step of a trace, which may still be growing.
#pragma once

#include <vector>

#include "model/meanings/meaning.h"
#include "model/replay/history.h"
#include "model/replay/lane_history.h"

namespace loopscope {

// Steps only apply forwards. Going back restores an earlier copy of the state and applies the steps
// since; copies are kept further apart the more each costs, which bounds both time and memory.
class Replay {
 public:
  explicit Replay(const Trace& trace) : trace_(trace) {}

  // Moves to just after this step, which must exist.
  void seek(StepIndex step);

  // The state just after a step that has been reached.
  [[nodiscard]] State state_at(StepIndex step) const;

  // Reads the whole trace once, so that the history is complete and any seek is quick.
  void read_ahead();

  // The latest step before this one that a seek reaches without applying any other.
  [[nodiscard]] StepIndex checkpoint_before(StepIndex step) const;

  [[nodiscard]] const Trace& trace() const { return trace_; }
  [[nodiscard]] bool started() const { return applied_ > 0; }
  [[nodiscard]] StepIndex step() const { return applied_ - 1; }  // once started
  [[nodiscard]] const Record& record() const { return trace().records[step()]; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] Moment moment() const { return {trace_, trace_.records[step()], state_}; }
  // Covers every step reached so far, so it may know of steps after the present one.
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const LaneHistory& lanes() const { return lanes_; }  // the same

 private:
  struct Checkpoint {
    std::size_t applied = 0;
    State state;
  };

  void apply_next();
  void consider_checkpoint();

  const Trace& trace_;
  State state_;
  std::size_t applied_ = 0;
  std::size_t furthest_ = 0;
  std::size_t next_checkpoint_ = 0;
  std::vector<Checkpoint> checkpoints_{1};
  History history_;
  LaneHistory lanes_;
};

}  // namespace loopscope
