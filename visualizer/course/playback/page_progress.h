// Finds a student's stored progress in a lesson that may have been rewritten since.
#pragma once

#include "course/format/lesson.h"
#include "course/playback/progress.h"

namespace loopscope {

// What is kept under the page's title, or under an earlier one. Null if they have not seen it.
const PageProgress* progress_on(const Page& page, const LessonProgress& progress);

// What they answered there. Null if they have not, or the question has changed since.
const Answer* answer_on(const Page& page, const LessonProgress& progress);

// The page last shown or, if that is gone, the last of those that they have seen.
std::size_t page_left_at(const Lesson& lesson, const LessonProgress& progress);

}  // namespace loopscope
