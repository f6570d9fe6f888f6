// `exercise`, `grade`, and their part of `check`. Each throws Error for bad input.
#pragma once

#include "course/catalog/exercise_catalog.h"

namespace loopscope {

struct ExerciseArguments {
  std::string name;  // empty: list them
  bool no_window = false;
  bool hint = false;
  std::optional<std::size_t> stage;  // of the hint, counted from 1
};

struct GradeArguments {
  std::string name;
  std::vector<std::string> files;
  std::string output;  // empty: stdout
  std::string traces = "traces";
  std::string feedback = "feedback";
  std::string gradescope;  // its file, if it is wanted
  bool json = false;
  bool no_sandbox = false;
  int seconds = 0;  // none given
};

// These return the exit status.
int hand_out_exercise(const ExerciseArguments& arguments);
int grade(const GradeArguments& arguments);

// Those in a folder, or the one of that name, or with no argument the bundled ones.
ExerciseList exercises_to_check(const std::string& argument);
// Prints a line for each, and returns how many failed.
std::ptrdiff_t check_exercises(const ExerciseList& list);

}  // namespace loopscope
