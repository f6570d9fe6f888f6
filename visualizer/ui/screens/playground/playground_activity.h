// Building a program with buttons, beside its run.
#pragma once

#include "ui/host/files.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/screens/playground/scenario_editor.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

// The host must have files, and run programs. What is built is kept in its progress.
class PlaygroundActivity : public Activity {
 public:
  explicit PlaygroundActivity(Host& host);

  Then draw(Frame& frame) override;
  bool poll() override { return workspace_.poll(player_, rerun_); }

 private:
  std::unique_ptr<Player> start();
  void draw_side(Frame& frame, Rect box);
  void draw_tabs(Canvas& canvas, Rect row);
  void draw_examples(Canvas& canvas, Rect box);

  Host& host_;
  Scenario& scenario_;
  bool on_examples_;
  ScenarioEditor editor_;
  std::string program_;  // as it was last started
  RunSpec spec_{.clock = Clock::virtual_time};
  Rerun rerun_;
  std::unique_ptr<Player> player_;
  Workspace workspace_;
  bool turn_asked_ = false;
  bool restart_asked_ = false;
};

}  // namespace loopscope
