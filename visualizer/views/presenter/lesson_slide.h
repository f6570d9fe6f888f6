#pragma once

#include "course/lesson_player.h"
#include "views/presenter/slide.h"

namespace loopscope {

// The present page, for a room. The slide refers to `lesson`.
Slide slide_of(const LessonPlayer& lesson);

}  // namespace loopscope
