// Following a lesson.
#pragma once

#include "course/exercise/exercise.h"
#include "course/playback/lecture.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/screens/lesson/changed_run.h"
#include "ui/screens/lesson/lesson_beside.h"
#include "ui/screens/lesson/lesson_panel.h"
#include "ui/screens/lesson/own_run.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

class LessonActivity : public Activity {
 public:
  LessonActivity(Host& host, Lesson lesson,
                 LessonPlayer::Arrival arrival = LessonPlayer::Arrival::chosen);

  Then draw(Frame& frame) override;
  bool poll() override;
  [[nodiscard]] Sequel sequel() const override { return sequel_; }

  [[nodiscard]] const LessonPlayer& lesson() const { return lesson_; }
  // In a recorded run. False if there is no such step, or an unanswered question comes before it.
  bool go_to(StepIndex step);
  // In a recorded run: presents the lesson, from this page.
  void lecture_from(std::size_t page);
  [[nodiscard]] std::optional<std::size_t> page_lectured() const;

 private:
  void start_run();
  bool take_new_version();
  void switch_copies();
  [[nodiscard]] WhatIf::Starter start_again() const;
  [[nodiscard]] bool offers_own_copy() const;
  [[nodiscard]] bool asks_about_change() const;
  [[nodiscard]] std::vector<const Exercise*> exercises() const;
  void give_lecture(Frame& frame);
  void follow_change(const LessonPlayer* shown);
  void greet(const LessonPlayer& shown);
  [[nodiscard]] LessonRequest request_by_key(const Frame& frame) const;
  Then obey(const LessonRequest& request);

  Host& host_;
  LessonPlayer lesson_;
  LessonReload reload_;
  std::unique_ptr<Player> player_;
  std::optional<OwnRun> own_;
  std::optional<Lecture> lecture_;  // kept after Esc, so that it can be taken up again
  bool lecturing_ = false;          // the lecture has the player
  std::size_t page_after_lecture_ = 0;
  bool page_is_in_loop_ = false;
  std::optional<ChangedRun> changed_;
  LessonBeside beside_;
  Workspace workspace_;
  LessonScroll scroll_;
  Sequel sequel_;
};

}  // namespace loopscope
