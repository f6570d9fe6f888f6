// The panel beside an exercise's run: the task, the result and the hints.
#pragma once

#include "course/exercise/verdict.h"
#include "ui/scene/scene.h"

namespace loopscope {

struct ExercisePanel {
  enum class Tab : std::uint8_t { task, result, hints };

  const Exercise& exercise;
  std::string file;
  std::optional<Verdict> verdict;  // of the last attempt that has ended
  bool busy = false;
  int hints = 0;  // how many are shown
  Tab tab = Tab::task;
  std::size_t stage = 0;  // the one whose task, checks and hints are shown
  std::size_t furthest_stage = 0;

  // Turns to the result, or to the task of a stage that has just been reached.
  const Verdict& take(Verdict latest);

  // There is no scene until some attempt has compiled. Returns a link that was clicked.
  std::optional<ProseLink> draw(Canvas& canvas, Rect box, const Scene* scene);
};

}  // namespace loopscope
