#pragma once

#include "course/lesson_request.h"
#include "views/scene.h"

namespace loopscope {

// What the panel showed last, so that it scrolls only when that changes.
struct LessonScroll {
  std::string page;
  bool revealed = false;
  bool noted = false;
};

// `scene` is null until the run has its first step.
LessonRequest draw_lesson_panel(Canvas& canvas, Rect box, const LessonPlayer& lesson,
                                const Scene* scene, LessonScroll& scroll);

}  // namespace loopscope
