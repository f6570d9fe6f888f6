// In a lecture, the run that answers a "Change it" page: the lesson's program, with the change
// made.
#pragma once

#include "course/check/changed_lesson.h"
#include "course/playback/change_trial.h"
#include "ui/host/host.h"

namespace loopscope {

class ChangedRun {
 public:
  ChangedRun(Host& host, const Lesson& lesson, std::size_t page);

  // Runs on towards the step that settles the question. True when it has just got there.
  bool poll();
  // Null until then, and where the program cannot be run.
  [[nodiscard]] Player* settled() const { return trial_ ? nullptr : player_.get(); }
  [[nodiscard]] std::size_t page() const { return page_; }

 private:
  std::size_t page_;
  std::optional<ChangedLesson> changed_;
  std::unique_ptr<Player> player_;
  std::optional<ChangeTrial> trial_;
};

}  // namespace loopscope
