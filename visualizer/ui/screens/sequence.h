// Which exercises follow a bundled lesson, and what follows an exercise.
#pragma once

#include "course/exercise/exercise.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"

namespace loopscope {

// Those that have its number.
std::vector<const Exercise*> exercises_after(Host& host, const Lesson& lesson);

// The next exercise of the same number, or else the next lesson. Both are null if there is none.
struct Sequel {
  const Exercise* exercise = nullptr;
  const Lesson* lesson = nullptr;

  [[nodiscard]] std::string title() const;  // empty if there is none
  [[nodiscard]] std::unique_ptr<Activity> open(Host& host) const;
};
Sequel sequel_of(Host& host, const Exercise& exercise);

}  // namespace loopscope
