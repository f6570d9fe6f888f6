// Stepping through a program or a saved trace, with no lesson.
#pragma once

#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

class RunActivity : public Activity {
 public:
  // A saved trace, in which restarting only goes back to the first step.
  explicit RunActivity(std::unique_ptr<Player> player) : player_(std::move(player)) {}
  // A live program, which runs again whenever it is saved.
  RunActivity(Host& host, const RunSpec& spec);

  Then draw(Frame& frame) override;
  bool poll() override;

 private:
  std::string run_key_;
  Rerun::Starter start_;
  WhatIf::Starter start_again_;
  std::optional<Rerun> rerun_;
  std::unique_ptr<Player> player_;
  std::optional<Editor> editor_;  // none for a trace or an executable
  Workspace workspace_;
};

}  // namespace loopscope
