#include <doctest/doctest.h>

#include <fstream>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("an exercise is graded on each save, and its progress is on the home screen") {
  Desktop desktop;
  Window window(desktop, {});
  window.click("toolbar", "Exercises and labs");
  window.click("exercises", "The egg timer");
  window.expect("lesson", "goes wrong at step");
  window.expect("sentence", "returns");
  window.click("lesson", "Hints");
  window.click("lesson", "Show hint 1 of 3");
  window.expect("lesson", "Show hint 2 of 3");

  const auto file = desktop.folder / "data/loopscope/exercises/egg-timer.c";
  const std::string position = window.text("position");
  std::ofstream(file, std::ios::app) << "oops\n";
  window.expect("problem", "egg-timer.c:18");
  CHECK(window.text("position") == position);

  const auto saved = desktop.folder / "saved";
  std::filesystem::copy_file(LOOPSCOPE_SOURCE_DIR "/lessons/exercises/01-egg-timer/solution.c",
                             saved);
  std::filesystem::rename(saved, file);
  window.expect("lesson", "Passed");
  window.expect("lesson", "Next: 2");
  window.click("toolbar", "Lessons");
  window.expect("exercises", "Passed");
}
