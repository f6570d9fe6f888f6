// The tags by which a page names the parts of its picture.
#pragma once

#include "course/playback/lesson_player.h"
#include "ui/kit/canvas.h"

namespace loopscope {

// Make it before the pictures are drawn, so that it learns where their texts are.
class PictureLabels {
 public:
  PictureLabels(Canvas& canvas, const LessonPlayer& lesson);
  // They are true only of the page's own step.
  PictureLabels(Canvas& canvas, const Page& page, bool at_its_step);

  void draw() const;

 private:
  Canvas& canvas_;
  std::optional<Panel> focus_;
  std::vector<PictureLabel> labels_;
};

}  // namespace loopscope
