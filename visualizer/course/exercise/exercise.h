// An exercise or a lab, as read from its folder. docs/exercises.md describes the format.
#pragma once

#include <map>

#include "course/exercise/expectation.h"
#include "course/format/lesson.h"

namespace loopscope {

inline constexpr std::string_view exercise_file_name = "exercise.md";
inline constexpr std::string_view private_checks_name = "checks.md";
inline constexpr std::string_view kept_answers_name = "answers.md";

// In a lab the student writes some functions of a reactor: of a file of the classic engine, or of
// one that the program brings along.
struct Lab {
  std::string engine_file;  // "reactor/classic/poll.cpp", or empty
  std::vector<std::string> functions;
  int line = 0;
};

// A part of the task, with its own hints, scenarios and checks. Those give its index, which is 0 in
// an exercise that has no stages.
struct ExerciseStage {
  std::string title;
  Prose task;
  int line = 0;
};

struct Hint {
  Prose text;
  std::size_t stage = 0;
};

// One run that an answer is put through.
struct ExerciseScenario {
  std::string name;  // "A late line (stop = 4.37 s)"
  bool is_private = false;
  RunSpec run;  // of the starter
  std::vector<Expectation> expectations;
  std::size_t stage = 0;
};

struct Exercise {
  Lesson cover;  // the front matter, which is a lesson's. It has no pages
  Prose task;
  std::vector<ExerciseStage> stages;
  std::vector<Hint> hints;  // in the order of their stages, as the scenarios are
  std::vector<Check> checks;
  std::vector<ExerciseScenario> scenarios;  // at least one
  // The functions that an answer may give another name, with what each prints, if anything.
  std::map<std::string, std::string> renamable;
  std::optional<Lab> lab;

  [[nodiscard]] std::filesystem::path file() const { return cover.folder / exercise_file_name; }
  [[nodiscard]] std::string short_name() const;  // without its number: "heartbeat"
  [[nodiscard]] bool replaces_engine_file() const { return lab && !lab->engine_file.empty(); }

  // In these, `sources` is the folder that holds "reactor".
  [[nodiscard]] std::string starter(const std::filesystem::path& sources) const;
  [[nodiscard]] std::filesystem::path solution(const std::filesystem::path& sources) const;

  // What the student's copy is called.
  [[nodiscard]] std::string file_name() const;
  [[nodiscard]] int points() const;
  [[nodiscard]] int points_of(std::size_t stage) const;
  [[nodiscard]] std::span<const Hint> hints_of(std::size_t stage) const;  // a part of `hints`
};

// If the section is "## WORD: title", the same with only the title as its head.
std::optional<Part> titled(const Part& part, std::string_view word);

// Throws Error, which names the file, the line and the fix.
Exercise load_exercise(const std::filesystem::path& folder);

}  // namespace loopscope
