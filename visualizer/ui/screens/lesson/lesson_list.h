#pragma once

#include "course/catalog/library.h"
#include "course/playback/progress.h"
#include "ui/kit/canvas.h"

namespace loopscope {

// The home screen: the course by section, with the user's progress. Returns the lesson to open, if
// one was clicked.
const Lesson* draw_lesson_list(Canvas& canvas, Rect box, const Course& course,
                               const Progress& progress);

}  // namespace loopscope
