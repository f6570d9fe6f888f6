// The buttons that build a scenario.
#pragma once

#include "model/playground/scenario.h"
#include "ui/kit/widgets.h"

namespace loopscope {

class ScenarioEditor {
 public:
  void draw(Canvas& canvas, Rect box, Scenario& scenario);

 private:
  void draw_creators(Canvas& canvas, Rect row, Scenario& scenario);

  std::size_t open_ = 0;  // the event whose settings are on show
  int frames_to_reveal_it_ = 0;
};

}  // namespace loopscope
