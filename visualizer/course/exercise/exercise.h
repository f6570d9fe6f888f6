// An exercise or a lab, as read from its folder. docs/exercises.md describes the format.
#pragma once

#include "course/exercise/expectation.h"
#include "course/format/lesson.h"

namespace loopscope {

inline constexpr std::string_view exercise_file_name = "exercise.md";
inline constexpr std::string_view private_checks_name = "checks.md";

// In a lab the student writes some functions of a file of the classic engine.
struct Lab {
  std::string engine_file;  // "reactor/classic/poll.cpp"
  std::vector<std::string> functions;
  int line = 0;
};

struct Exercise {
  Lesson cover;  // the front matter, which is a lesson's. It has no pages
  Prose task;
  std::vector<Prose> hints;
  std::vector<Expectation> checks;
  std::optional<Lab> lab;

  [[nodiscard]] std::filesystem::path file() const { return cover.folder / exercise_file_name; }
  [[nodiscard]] std::string short_name() const;  // without its number: "heartbeat"

  // In these, `sources` is the folder that holds "reactor".
  [[nodiscard]] std::string starter(const std::filesystem::path& sources) const;
  [[nodiscard]] std::filesystem::path solution(const std::filesystem::path& sources) const;

  // What the student's copy is called.
  [[nodiscard]] std::string file_name() const;
  // The run that tries this answer. Throws Error if it is not a source file.
  [[nodiscard]] RunSpec run_of(const std::filesystem::path& answer) const;
};

// Throws Error, which names the file, the line and the fix.
Exercise load_exercise(const std::filesystem::path& folder);

}  // namespace loopscope
