#include "model/run/what_if.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "trace/error.h"

namespace loopscope {
namespace {

// Not the values: some are process ids or ports, which change from run to run.
bool same_step(const Record& left, const Record& right) {
  return left.kind == right.kind && left.event() == right.event() && left.thread == right.thread &&
         left.time() == right.time();
}

}  // namespace

std::span<const TimedAction> actions_so_far(const Replay& replay) {
  const Trace& trace = replay.trace();
  std::size_t count = 0;
  for (const std::uint32_t step : replay.history().output) {
    if (step > replay.step()) break;
    if (trace.records[step].kind == Step::outside_action) ++count;
  }
  return std::span(trace.actions).first(std::min(count, trace.actions.size()));
}

std::string WhatIf::obstacle(const Player& player, const Starter& start) {
  if (!start && player.live()) return "This run cannot be started again from here.";
  if (!start)
    return "This is a recording, so its future cannot change. For a live run, open its lesson or "
           "program in loopscope on Linux, or in any browser through “loopscope serve”.";
  if (player.trace().clock == Clock::real) {
    return "Under the real clock no two runs are alike, so the past cannot be repeated. Run the "
           "program with the virtual clock (--clock virtual) to act at an earlier step.";
  }
  if (player.at_newest() && !player.live())
    return "The program has ended. Step back to where you want to act.";
  return "";
}

void WhatIf::begin(const Player& player, const Starter& start, Action action) {
  *this = {};
  problem_ = obstacle(player, start);
  if (!problem_.empty()) return;
  // A script's own actions happen again by themselves.
  std::vector<TimedAction> earlier;
  for (const TimedAction& done : actions_so_far(player.replay())) {
    if (done.after_step) earlier.push_back(done);
  }
  step_ = player.replay().step();
  action_ = std::move(action);
  try {
    candidate_ = start(earlier);
  } catch (const Error& error) {
    problem_ = fmt::format("The program could not be run again: {}", error.what());
  }
}

void WhatIf::compare_with(const Trace& past) {
  const Trace& fresh = candidate_->trace();
  const std::size_t known = std::min(fresh.records.size(), step_ + 1);
  while (steps_compared_ < known &&
         same_step(fresh.records[steps_compared_], past.records[steps_compared_]))
    ++steps_compared_;
  if (fresh.ending && fresh.records.empty()) {
    problem_ = "The program could not be run again: " + fresh.ending->detail;
  } else if (steps_compared_ < known || (fresh.ending && known <= step_)) {
    problem_ = fmt::format(
        "Run again, the program went another way at step {}, so nothing was sent and this is still "
        "the first run. It depends on more than its clock and input: a file, random numbers or "
        "another process.",
        steps_compared_);
  }
}

bool WhatIf::poll(std::unique_ptr<Player>& player, const Adopter& adopt) {
  if (!candidate_) return false;
  if (candidate_->replay().started() && !candidate_->moving()) candidate_->go_to(step_);
  candidate_->update(std::chrono::milliseconds(20));
  compare_with(player->trace());
  if (!problem_.empty()) candidate_.reset();
  if (!candidate_ || !candidate_->replay().started() || candidate_->replay().step() < step_)
    return false;

  const std::unique_ptr<Player> former = std::exchange(player, std::move(candidate_));
  if (adopt) adopt(*player);
  player->folding = former->folding;
  player->hidden_events = former->hidden_events;
  player->go_to(step_);
  player->act(action_);
  return true;
}

}  // namespace loopscope
