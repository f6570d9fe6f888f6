// Endless practice: answer a problem, be told, and see the run.
#pragma once

#include "course/problems/solution.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/kit/syntax.h"
#include "ui/screens/practice/answer_pad.h"

namespace loopscope {

class PracticeActivity : public Activity {
 public:
  explicit PracticeActivity(Host& host);

  Then draw(Frame& frame) override;
  bool poll() override { return visit_ && visit_->poll(); }

 private:
  // One problem, and how far the student has come with it.
  struct Round {
    explicit Round(Problem a_problem);

    Problem problem;
    Prose question;
    std::vector<CodeLine> code;
    AnswerPad pad;
    std::shared_ptr<Player> run;  // once it is answered, with the next two
    Solution solution;
    std::optional<std::size_t> mistake;
  };

  void next_problem();
  void check();
  void see_the_run();
  [[nodiscard]] Prose verdict() const;
  bool draw_toolbar(Frame& frame, Rect row);
  void draw_program(Canvas& canvas, Rect box) const;
  void draw_question(Frame& frame, Rect box);
  void draw_buttons(Frame& frame, Rect row, bool entered);

  Host& host_;
  ProblemStyle style_{.difficulty = Difficulty::easy};
  bool mixed_ = true;  // the kinds take turns
  Round round_;
  int answered_ = 0;
  int right_ = 0;
  std::unique_ptr<Activity> visit_;
};

}  // namespace loopscope
