#include "ui/screens/lesson/changed_run.h"

#include "trace/error.h"

namespace loopscope {

ChangedRun::ChangedRun(Host& host, const Lesson& lesson, std::size_t page) : page_(page) {
  const std::optional<Prediction>& question = lesson.pages[page].prediction;
  if (!question || !host.can_rerun(lesson)) return;
  try {
    RunSpec& spec = changed_.emplace(lesson, page).lesson.run;
    spec.time_limit.reset();  // the room may look at it for long
    player_ = host.start(spec);
    trial_.emplace(*question);
  } catch (const Error&) {
    player_.reset();  // the answer is given in words alone, and `check` names the fault
  }
}

bool ChangedRun::poll() {
  if (!trial_) return false;
  player_->update(std::chrono::milliseconds(20));
  const std::optional<ChangeTrial::Outcome> outcome = trial_->update(*player_);
  if (!outcome) return false;
  trial_.reset();
  if (!outcome->agrees) player_.reset();
  return true;
}

}  // namespace loopscope
