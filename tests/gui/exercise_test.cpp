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

TEST_CASE("passing a stage turns to the task of the next") {
  Desktop desktop;
  const auto file = desktop.folder / "reactor.c";
  const auto folder = std::filesystem::current_path();
  std::filesystem::current_path(desktop.folder);  // where the command writes the file
  Window window(desktop, {"exercise", "lab-reactor"});
  std::filesystem::current_path(folder);
  window.expect("lesson", "Stage 1 goes wrong");
  window.expect("lesson", "STAGE 1 OF 4");

  std::ifstream solution(LOOPSCOPE_SOURCE_DIR "/lessons/exercises/26-lab-reactor/solution.c");
  std::ofstream answer(desktop.folder / "saved");
  for (std::string line; std::getline(solution, line);)
    answer << (line.ends_with("timers[i].id = 0;") ? ";" : line) << '\n';
  answer.close();
  std::filesystem::rename(desktop.folder / "saved", file);
  window.expect("lesson", "Stage 3 goes wrong");
  window.expect("lesson", "A cancelled timer");
  window.click("lesson", "Hints");
  window.expect("lesson", "Show hint 1 of 1");
  window.click("lesson", "Result");
  window.expect("lesson", "You have 15 of 19 points");
}
