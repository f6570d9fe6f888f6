#include "model/replay/replay.h"

#include <algorithm>

namespace loopscope {
namespace {

// Copies of the state may take about this much memory for each step of the trace.
constexpr std::size_t bytes_per_step = 32;
constexpr std::size_t shortest_interval = 2048;
constexpr std::size_t look_ahead = 16;

std::size_t cost_of_copy(const State& state) {
  std::size_t bytes = state.events.cost_of_copy() + state.buffers.cost_of_copy() +
                      state.world.descriptors.cost_of_copy() + state.world.clients.cost_of_copy() +
                      state.world.accept_queue.size() * sizeof(ClientId);
  for (const BaseState& base : state.bases) {
    bytes += sizeof base + base.timeheap.slots.size() * sizeof(EventId) +
             base.descriptors.size() * sizeof(DescriptorState) +
             base.modern.io.size() * sizeof(EvmapEntry) + base.modern.signal_pipe.size() +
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
  while (applied_ < wanted) {
    if (applied_ + look_ahead < wanted)
      state_.events.expect(index_of(trace_.records[applied_ + look_ahead].event()));
    apply_next();
  }
}

State Replay::state_at(StepIndex step) const {
  if (step + 1 == applied_) return state_;
  State state =
      std::prev(std::ranges::upper_bound(checkpoints_, step + 1, {}, &Checkpoint::applied))->state;
  while (state.steps <= step) apply(trace_, trace_.records[state.steps], state);
  return state;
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
  lanes_.note(trace_, step(), state_);
  if (applied_ >= next_checkpoint_) consider_checkpoint();
}

// What a copy costs grows with what has changed since the last, so it is asked again when due.
void Replay::consider_checkpoint() {
  const std::size_t due = checkpoints_.back().applied + cost_of_copy(state_) / bytes_per_step;
  if (applied_ >= due) checkpoints_.push_back({applied_, state_});
  next_checkpoint_ = std::max(due, applied_ + shortest_interval);
}

}  // namespace loopscope
