#pragma once

#include "course/playback/lesson_player.h"
#include "ui/workspace/presenter/slide.h"

namespace loopscope {

// The present page, for a room. The slide refers to `lesson`.
Slide slide_of(const LessonPlayer& lesson);

}  // namespace loopscope
