// Wrong predictions come back, until the student gets them right.
#pragma once

#include "course/catalog/library.h"
#include "course/playback/lesson_player.h"

namespace loopscope {

struct MissedQuestion {
  const Lesson* lesson = nullptr;
  std::size_t page = 0;
};

// Those of the lesson last opened come last, since its answers are still fresh in the mind.
std::vector<MissedQuestion> questions_to_review(const Course& course, const Progress& progress);

// One of them, asked again. The first answer and the student's place in the lesson stay as they
// are.
class SecondTry {
 public:
  // `progress` must outlive this.
  SecondTry(const Lesson& lesson, std::size_t page, Progress& progress);

  // Runs on to the outcome. A right answer takes the question off the list.
  void find_out();

  [[nodiscard]] LessonPlayer& lesson() { return lesson_; }
  [[nodiscard]] const LessonPlayer& lesson() const { return lesson_; }

 private:
  Progress& real_progress_;
  Progress trial_progress_;
  LessonPlayer lesson_;
};

}  // namespace loopscope
