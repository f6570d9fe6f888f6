// Draws each page of a lesson as a student's window would, with no display, and does what it says.
#pragma once

#include "course/catalog/library.h"
#include "course/check/check.h"
#include "course/reference/reference.h"
#include "ui/kit/fonts.h"

namespace loopscope {

// The lesson, one of `course`, must have passed `check_lesson`. Each problem names its file and
// line. There must be no Dear ImGui context.
std::vector<std::string> prove_pages(const Lesson& lesson, const Course& course,
                                     const Reference& reference, const Recorder& record,
                                     const FontFiles& fonts);

}  // namespace loopscope
