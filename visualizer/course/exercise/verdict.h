// Judges an answer by its traces, one for each scenario.
#pragma once

#include <set>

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
  struct Fault {
    std::size_t scenario = 0;
    std::optional<StepIndex> step;
    Prose expected;
    std::string found;
  };
  struct CheckResult {
    std::optional<bool> met;     // in every scenario; none if a run broke off before it
    bool shown = false;          // and always before any rule was broken
    std::optional<Fault> fault;  // its first
  };
  struct StageResult {
    std::optional<bool> passed;  // none if it was not run, or has no checks in this copy
    std::optional<Fault> fault;  // its first
  };

  Kind kind = Kind::passed;
  std::vector<CheckResult> checks;
  std::vector<StageResult> stages;
  std::optional<Fault> broken_rule;  // the first. Rules hold in every exercise

  // Of the earliest thing that went wrong, in the first scenario in which anything did.
  std::size_t scenario = 0;
  std::optional<StepIndex> step;
  std::optional<std::size_t> check;  // none: a rule
  Prose expected;
  std::string found;

  [[nodiscard]] bool has_fault() const { return kind != Kind::passed && kind != Kind::unchecked; }
  // The one to work on: the first that fails.
  [[nodiscard]] std::optional<std::size_t> next_stage() const;
};

// An answer's runs so far, and what they come to.
struct Marking {
  Verdict verdict;
  std::vector<Trace> traces;        // by scenario
  std::set<std::string> functions;  // those of the watched ones that the answer has

  // Judges the next scenario's trace, which has ended.
  void add(const Exercise& exercise, Trace trace);
  [[nodiscard]] bool is_complete(const Exercise& exercise) const;
};

// What each check earns. docs/grading.md gives the rules.
std::vector<double> points_earned(const Exercise& exercise, const Verdict& answer,
                                  const Verdict& starter);

std::string_view result_text(Verdict::Kind kind);  // "pass", "crash"

}  // namespace loopscope
