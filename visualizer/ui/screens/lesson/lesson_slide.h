#pragma once

#include "course/playback/lesson_player.h"
#include "ui/workspace/presenter/slide.h"

namespace loopscope {

// The present page, for a room. The slide refers to `lesson`.
Slide slide_of(const LessonPlayer& lesson, bool in_loop);

// Whether the loop itself is at work. The program's source then shows only the call that began it,
// so a question that is asked there goes beside a picture.
bool is_in_loop(const State& state);

}  // namespace loopscope
