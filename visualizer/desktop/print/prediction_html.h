// A lesson's question on paper.
#pragma once

#include "course/format/lesson.h"
#include "desktop/print/prose_html.h"

namespace loopscope {

// With room to answer, and nothing that depends on which answer is right.
std::string question_html(const Prediction& prediction, const EventColours& colours);

// With the right answer marked, and each one explained.
std::string answered_html(const Prediction& prediction, const EventColours& colours);

}  // namespace loopscope
