// Draws a column of panels. If it is too short for them all, those that have been quiet longest
// shrink to their titles, and open again when a step is about them or they are clicked.
#pragma once

#include <functional>

#include "ui/workspace/columns.h"
#include "ui/workspace/splits.h"

namespace loopscope {

class Accordion {
 public:
  using Painter = std::function<void(Rect, Panel)>;

  void draw(Scene& scene, Rect box, const Column& column, Splits& splits, const Painter& paint);

 private:
  [[nodiscard]] std::set<Panel> panels_to_shut(Column column, float height);

  std::map<Panel, int> last_wanted_;
  int clock_ = 0;
  std::optional<Panel> clicked_;  // it opens, however short the column
};

}  // namespace loopscope
