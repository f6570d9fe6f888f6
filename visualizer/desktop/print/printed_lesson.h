// A lesson as one HTML file to print.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// Runs the lesson's programs, and needs a display. Throws Error.
std::string printed_lesson(const Lesson& lesson, bool with_answers);

}  // namespace loopscope
