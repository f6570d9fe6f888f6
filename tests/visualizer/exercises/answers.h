// Makes answers by editing a starter or a solution, and tries them.
#pragma once

#include <doctest/doctest.h>

#include <fstream>

#include "course/catalog/exercise_catalog.h"
#include "course/exercise/proof.h"
#include "desktop/grading/marker.h"
#include "runner/system/installation.h"

namespace loopscope::testing {

struct Scratch {
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "loopscope 练习 XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    folder = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder); }

  std::filesystem::path write(const std::string& name, std::string_view text) const {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  std::filesystem::path folder;
};

using Edits = std::vector<std::pair<std::string, std::string>>;

inline std::string edited(std::string text, const Edits& edits) {
  for (const auto& [from, to] : edits) {
    const std::size_t at = text.find(from);
    REQUIRE_MESSAGE(at != std::string::npos, from);
    text.replace(at, from.size(), to);
  }
  return text;
}

inline Marking run_answer(const Exercise& exercise, const std::string& source,
                          RunUntil until = RunUntil::first_fault) {
  return mark_source(
      exercise, source,
      {.time_limit = std::chrono::seconds(60), .stops_at_fault = until == RunUntil::first_fault});
}

struct Attempt {
  Attempt(const Exercise& exercise, const std::string& source) {
    Marking marking = run_answer(exercise, source);
    verdict = marking.verdict;
    trace = std::move(marking.traces[verdict.scenario]);
  }

  [[nodiscard]] std::string expected() const { return plain_text(verdict.expected); }
  [[nodiscard]] const Record& blamed() const { return trace.records.at(verdict.step.value()); }

  Trace trace;
  Verdict verdict;
};

inline Attempt from_starter(const std::string& name, const Edits& edits) {
  const Exercise exercise = ExerciseCatalog(data_folder()).load(name);
  return {exercise, edited(exercise.starter(data_folder()), edits)};
}

inline Attempt from_solution(const std::string& name, const Edits& edits) {
  const Exercise exercise = ExerciseCatalog(data_folder()).load(name);
  return {exercise, edited(read_text(exercise.solution(data_folder())), edits)};
}

inline void check_passes(const Attempt& attempt) {
  CHECK_MESSAGE(attempt.verdict.kind == Verdict::Kind::passed, attempt.expected(), ": ",
                attempt.verdict.found);
}

inline void check_fails(const Attempt& attempt, const std::string& expected, Step step) {
  INFO(attempt.verdict.found);
  REQUIRE(attempt.expected() == expected);
  CHECK(std::string(name_of(attempt.blamed().kind)) == std::string(name_of(step)));
}

}  // namespace loopscope::testing
