#include "model/replay.h"

#include <algorithm>

namespace loopscope {
namespace {

// Copies of the state may take about this much memory for each step of the trace.
constexpr std::size_t bytes_per_step = 24;
constexpr std::size_t shortest_interval = 2048;

std::size_t rough_size(const State& state) {
  std::size_t bytes = state.events.size() * sizeof(EventState);
  for (const BaseState& base : state.bases) {
    bytes += sizeof base + base.timeheap.slots.size() * sizeof(EventId) +
             base.descriptors.size() * sizeof(DescriptorState) +
             base.activequeues.size() * sizeof(EventList);
  }
  return bytes;
}

}  // namespace

void Replay::seek(StepIndex step) {
  const std::size_t wanted = step + 1;
  const Checkpoint& nearest =
      *std::prev(std::ranges::upper_bound(checkpoints_, wanted, {}, &Checkpoint::applied));
  if (wanted < applied_ || nearest.applied > applied_ + shortest_interval) {
    state_ = nearest.state;
    applied_ = nearest.applied;
  }
  while (applied_ < wanted) apply_next();
}

void Replay::read_ahead() {
  if (furthest_ == trace_.records.size()) return;
  const StepIndex present = started() ? step() : 0;
  seek(trace_.records.size() - 1);
  seek(present);
}

StepIndex Replay::checkpoint_before(StepIndex step) const {
  const auto after = std::ranges::upper_bound(checkpoints_, step, {}, &Checkpoint::applied);
  return std::max<std::size_t>(std::prev(after)->applied, 1) - 1;
}

void Replay::apply_next() {
  const Record& record = trace_.records[applied_];
  apply(trace_, record, state_);
  if (++applied_ <= furthest_) return;

  furthest_ = applied_;
  history_.note(step(), record, state_);
  if (applied_ >= next_checkpoint_) {
    checkpoints_.push_back({applied_, state_});
    next_checkpoint_ = applied_ + std::max(shortest_interval, rough_size(state_) / bytes_per_step);
  }
}

}  // namespace loopscope
