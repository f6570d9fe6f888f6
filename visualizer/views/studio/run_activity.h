// Stepping through a program or a saved trace, with no lesson.
#pragma once

#include "views/studio/activity.h"
#include "views/workspace/workspace.h"

namespace loopscope {

class RunActivity : public Activity {
 public:
  using Starter = std::function<std::unique_ptr<Player>()>;

  // Without `start_again`, restarting only goes back to the first step.
  explicit RunActivity(std::unique_ptr<Player> player, Starter start_again = {})
      : player_(std::move(player)), start_again_(std::move(start_again)) {}

  Then draw(Frame& frame) override;
  bool poll() override { return workspace_.poll(*player_); }

 private:
  std::unique_ptr<Player> player_;
  Starter start_again_;
  Workspace workspace_;
};

}  // namespace loopscope
