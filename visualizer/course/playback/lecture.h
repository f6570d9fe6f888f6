// A lesson as it is shown to a room: one button goes on, and one goes back.
#pragma once

#include "course/playback/lesson_player.h"

namespace loopscope {

// It keeps a progress of its own, so the instructor's answers neither show nor change.
class Lecture {
 public:
  // Begins on this page, with its question still open.
  Lecture(const Lesson& lesson, std::size_t page);

  // Reveals the answer if a question is open, and otherwise turns the page.
  void forward();
  // Undoes one `forward`, so that a question can be put again.
  void back();

  [[nodiscard]] LessonPlayer& lesson() { return lesson_; }
  [[nodiscard]] const LessonPlayer& lesson() const { return lesson_; }

 private:
  void give_answer(const Page& page);

  Progress progress_;
  LessonPlayer lesson_;
};

}  // namespace loopscope
