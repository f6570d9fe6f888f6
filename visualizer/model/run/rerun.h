// Runs a program again whenever its source is saved, and returns to about the same place.
#pragma once

#include "model/run/player.h"

namespace loopscope {

class Rerun {
 public:
  using Starter = std::function<std::unique_ptr<Player>()>;
  using SaveWatch = std::function<bool()>;  // true once for each save

  Rerun(Starter start, SaveWatch saved) : start_(std::move(start)), saved_(std::move(saved)) {}

  enum class News : std::uint8_t { none, replaced, failed };

  // Call it often. `player` is replaced only once the new run has its first step, so a mistake in
  // the source leaves the last good run in place.
  News poll(std::unique_ptr<Player>& player);

  // Why the latest save did not run; empty if it did.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  Starter start_;
  SaveWatch saved_;
  std::unique_ptr<Player> candidate_;
  std::string problem_;
};

// The step of a changed program that is most like the present one: the same thing happening to the
// same event for the same time. Failing that it gives up soon after where that step should have
// been.
Player::Goal same_place_as(const Replay& replay);

}  // namespace loopscope
