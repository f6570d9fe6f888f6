// Working on an exercise or a lab.
#pragma once

#include "ui/host/exercise_host.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/screens/exercise/exercise_panel.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

class ExerciseActivity : public Activity {
 public:
  // The host must offer exercises.
  ExerciseActivity(Host& host, Exercise exercise);

  Then draw(Frame& frame) override;
  bool poll() override;
  [[nodiscard]] Sequel sequel() const override { return sequel_; }

 private:
  void offer_sequel(Canvas& canvas, Rect& box);
  void take_attempt(Marking marking);
  ExerciseProgress& progress() { return host_.progress().exercises[exercise_.cover.key]; }

  Host& host_;
  Exercise exercise_;
  ExercisePanel panel_{exercise_};
  std::unique_ptr<Attempts> attempts_;
  std::unique_ptr<Player> player_;  // of the last attempt that compiled
  std::string problem_;             // the compiler's words about a later one
  std::optional<Editor> editor_;
  Workspace workspace_;
  Sequel sequel_;
};

}  // namespace loopscope
