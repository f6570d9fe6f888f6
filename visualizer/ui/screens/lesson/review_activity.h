// Trying the wrong predictions again, each at its own step of its lesson's run.
#pragma once

#include "course/guidance/review.h"
#include "course/playback/lesson_request.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/scene/prose_view.h"
#include "ui/screens/lesson/changed_run.h"
#include "ui/screens/lesson/lesson_beside.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

// There must be a question to review.
class ReviewActivity : public Activity {
 public:
  explicit ReviewActivity(Host& host);

  Then draw(Frame& frame) override;
  bool poll() override;

 private:
  void ask(std::size_t number);
  void take_run(std::unique_ptr<Player> fresh);
  [[nodiscard]] LessonRequest next_question() const;
  [[nodiscard]] LessonRequest onward() const;
  LessonRequest draw_panel(Canvas& canvas, Rect box, const Scene& scene);
  void draw_question(ProsePen& pen, Rect box, LessonRequest& request);
  Then obey(const LessonRequest& request);

  Host& host_;
  std::vector<MissedQuestion> questions_;
  std::size_t number_ = 0;
  std::optional<SecondTry> try_;
  std::unique_ptr<Player> player_;
  std::optional<ChangedRun> changed_;
  LessonBeside beside_;
  Workspace workspace_;
  int frames_to_reveal_verdict_ = 0;
};

}  // namespace loopscope
