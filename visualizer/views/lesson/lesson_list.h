#pragma once

#include "course/library.h"
#include "course/progress.h"
#include "views/canvas.h"

namespace loopscope {

// The home screen: the course by section, with the user's progress. Returns the lesson to open, if
// one was clicked.
const Lesson* draw_lesson_list(Canvas& canvas, Rect box, const Course& course,
                               const Progress& progress);

}  // namespace loopscope
