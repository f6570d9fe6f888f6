// Which exercises follow a bundled lesson, and what follows an exercise.
#pragma once

#include "course/exercise/exercise.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"

namespace loopscope {

// Those that have its number.
std::vector<const Exercise*> exercises_after(Host& host, const Lesson& lesson);

// The next exercise of the same number, or else the next lesson on the student's path, if any.
Sequel sequel_of(Host& host, const Exercise& exercise);
std::string title_of(const Sequel& sequel);  // which exists

}  // namespace loopscope
