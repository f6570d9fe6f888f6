// A "Change it" page as a lesson of its own, which can be checked like any other.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// Its one page is at the start of the changed program, which lasts as long as this does.
class ChangedLesson {
 public:
  // Throws Mistake if a change does not fit, and Error if the files cannot be written.
  ChangedLesson(const Lesson& original, std::size_t page);
  ChangedLesson(const ChangedLesson&) = delete;
  ChangedLesson& operator=(const ChangedLesson&) = delete;
  ~ChangedLesson();

  Lesson lesson;

 private:
  std::filesystem::path folder_;
};

}  // namespace loopscope
