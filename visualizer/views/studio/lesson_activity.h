// Following a lesson.
#pragma once

#include "views/lesson/lesson_panel.h"
#include "views/studio/activity.h"
#include "views/studio/host.h"
#include "views/workspace/workspace.h"

namespace loopscope {

class LessonActivity : public Activity {
 public:
  LessonActivity(Host& host, Lesson lesson);

  Then draw(Frame& frame) override;
  bool poll() override;

 private:
  void start_run();
  void greet(const Page& page);
  [[nodiscard]] LessonRequest request_by_key(const Frame& frame) const;
  Then obey(const LessonRequest& request);

  Host& host_;
  LessonPlayer lesson_;
  std::unique_ptr<Player> player_;
  Workspace workspace_;
  LessonScroll scroll_;
};

}  // namespace loopscope
