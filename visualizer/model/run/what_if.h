// Acts on a program at a step that has passed. The past cannot be changed, but under the virtual
// clock it can be repeated: the program runs again as far as that step, and takes the action there.
#pragma once

#include "model/run/player.h"
#include "model/run/run_spec.h"

namespace loopscope {

class WhatIf {
 public:
  // Starts the same program again, with these earlier actions of the user's.
  using Starter = std::function<std::unique_ptr<Player>(const std::vector<TimedAction>&)>;
  using Adopter = std::function<void(Player&)>;

  // For anything that starts a Player from a RunSpec, and outlasts the result.
  static Starter starter(auto& host, RunSpec spec) {
    std::erase_if(spec.script,
                  [](const TimedAction& timed) { return timed.after_step.has_value(); });
    return [&host, spec = std::move(spec)](const std::vector<TimedAction>& earlier) {
      RunSpec again = spec;
      again.script.insert(again.script.end(), earlier.begin(), earlier.end());
      return host.start(again);
    };
  }

  // Why no new future can begin at the player's step; empty if one can.
  static std::string obstacle(const Player& player, const Starter& start);

  void begin(const Player& player, const Starter& start, Action action);
  // Call it often. Once the new run has repeated the past exactly, it replaces `player`, is given
  // to `adopt`, and takes the action; then this returns true. Otherwise the old run stays.
  bool poll(std::unique_ptr<Player>& player, const Adopter& adopt = {});

  [[nodiscard]] bool under_way() const { return candidate_ != nullptr; }
  [[nodiscard]] StepIndex step() const { return step_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  void compare_with(const Trace& past);

  std::unique_ptr<Player> candidate_;
  Action action_;
  StepIndex step_ = 0;
  std::size_t steps_compared_ = 0;
  std::string problem_;
};

// The outside actions that had happened by the replay's step.
std::span<const TimedAction> actions_so_far(const Replay& replay);

}  // namespace loopscope
