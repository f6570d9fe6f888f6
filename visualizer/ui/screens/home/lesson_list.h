#pragma once

#include "course/catalog/library.h"
#include "course/playback/progress.h"
#include "ui/kit/canvas.h"

namespace loopscope {

// Cuts the lessons' cards from the top of `rest`: those of the student's path in its order, or all
// of them by section. Returns the one that was clicked, if any.
const Lesson* draw_lesson_list(Canvas& canvas, Rect& rest, const Course& course,
                               Progress& progress);

}  // namespace loopscope
