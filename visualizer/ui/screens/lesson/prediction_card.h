#pragma once

#include "course/playback/lesson_request.h"
#include "ui/scene/prose_view.h"

namespace loopscope {

// The present page's question, and once it is answered, the verdict. Returns the card's box.
Rect draw_prediction(ProsePen& pen, Rect& rest, const LessonPlayer& lesson, LessonRequest& request);

}  // namespace loopscope
