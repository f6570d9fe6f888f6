// A short stay at one step of a run, with a few words beside it and a way back.
#pragma once

#include "course/text/prose.h"
#include "ui/kit/activity.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

class StepVisit : public Activity {
 public:
  // Gives the step, once a growing trace has it.
  using Finder = std::function<std::optional<StepIndex>(const Trace&)>;

  // With no panels, it shows those that the step is about.
  StepVisit(std::shared_ptr<Player> player, Finder find, std::string title, Prose words,
            const std::vector<Panel>& panels = {});

  Then draw(Frame& frame) override;
  bool poll() override { return workspace_.poll(*player_); }

 private:
  void go_to_the_step();
  void draw_words(Frame& frame, Scene& scene, Rect box);

  std::shared_ptr<Player> player_;
  Finder find_;
  std::string title_;
  Prose words_;
  std::set<Panel> panels_;
  Workspace workspace_;
};

}  // namespace loopscope
