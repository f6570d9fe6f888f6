// Judges an answer by its trace.
#pragma once

#include "course/exercise/exercise.h"

namespace loopscope {

// A line on stderr that begins like this fails the run, at the step before it. The labs' inspector
// (visualizer/course/inspector) speaks this way, and an exercise's own support code may.
inline constexpr std::string_view broken_rule_prefix = "broken rule: ";

struct Verdict {
  enum class Kind : std::uint8_t {
    passed,
    unchecked,  // it broke no rule, and this copy of the exercise has no checks
    failed,
    crashed,
    over_limit,
    not_built,
  };
  Kind kind = Kind::passed;
  std::vector<std::optional<bool>> met;  // for each check; none if the run broke off before it

  // Of the earliest thing that went wrong.
  std::optional<StepIndex> step;
  std::optional<std::size_t> check;  // none: a rule that holds in every exercise
  Prose expected;
  std::string found;
};

// The trace must have ended.
Verdict judge(const Exercise& exercise, const Trace& trace);

std::string_view result_text(Verdict::Kind kind);  // "pass", "crash"

}  // namespace loopscope
