// Building a program with buttons, beside its run.
#pragma once

#include "ui/host/files.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/screens/playground/scenario_editor.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

// The host must have files, and run programs. `scenario` outlasts this, so that leaving loses
// nothing.
class PlaygroundActivity : public Activity {
 public:
  PlaygroundActivity(Host& host, Scenario& scenario);

  Then draw(Frame& frame) override;
  bool poll() override { return workspace_.poll(player_, rerun_); }

 private:
  std::unique_ptr<Player> start();
  void draw_side(Frame& frame, Rect box);

  Host& host_;
  Scenario& scenario_;
  ScenarioEditor editor_;
  std::string program_;  // as it was last started
  RunSpec spec_{.clock = Clock::virtual_time};
  Rerun rerun_;
  std::unique_ptr<Player> player_;
  Workspace workspace_;
  bool turn_asked_ = false;
};

}  // namespace loopscope
