#pragma once

#include "course/playback/lesson_request.h"
#include "ui/scene/scene.h"

namespace loopscope {

// What the panel showed last, so that it scrolls only when that changes.
struct LessonScroll {
  std::string page;
  bool revealed = false;
  bool noted = false;
};

// `scene` is null until the run has its first step. `exercises` are the titles of those to offer.
LessonRequest draw_lesson_panel(Canvas& canvas, Rect box, const LessonPlayer& lesson,
                                const Scene* scene, LessonScroll& scroll,
                                std::span<const std::string> exercises);

}  // namespace loopscope
