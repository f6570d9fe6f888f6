// Runs a student's changed program to the step that settles a "Change it" page's question.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

class ChangeTrial {
 public:
  struct Outcome {
    bool agrees = false;                 // with the right answer
    std::optional<std::string> reading;  // none if the run has no such step
  };

  explicit ChangeTrial(const Prediction& prediction)
      : right_(prediction.right_answer()), search_(prediction.settled, StepIndex{0}) {}

  // Call it often, with the same player, until it gives the outcome.
  std::optional<Outcome> update(Player& player);

 private:
  Answer right_;
  CueSearch search_;
  bool under_way_ = false;
};

}  // namespace loopscope
