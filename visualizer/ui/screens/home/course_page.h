// The home screen's first page: what to do next, the paths, and the lessons.
#pragma once

#include "course/catalog/library.h"
#include "course/playback/progress.h"
#include "ui/kit/frame.h"

namespace loopscope {

struct CourseRequest {
  const Lesson* lesson = nullptr;  // to open
  bool review = false;
};

CourseRequest draw_course_page(Frame& frame, Rect box, const Course& course, Progress& progress);

}  // namespace loopscope
