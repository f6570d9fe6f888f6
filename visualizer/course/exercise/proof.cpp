#include "course/exercise/proof.h"

#include <fmt/format.h>

#include "course/check/quotes.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;
using ProofFailures = std::vector<std::string>;

void check_starter(const Exercise& exercise, const Trace& trace, ProofFailures& problems) {
  const Verdict verdict = judge(exercise, trace);
  if (verdict.kind == Verdict::Kind::not_built) {
    problems.push_back(
        located(exercise.file(), 1, "the starter does not compile:\n" + trace.ending->detail));
  } else if (verdict.kind == Verdict::Kind::passed) {
    problems.push_back(
        located(exercise.file(), 1, "the starter passes. Add a check that it fails."));
  }
}

void check_solution(const Exercise& exercise, const Trace& trace, ProofFailures& problems) {
  const Verdict verdict = judge(exercise, trace);
  if (verdict.kind == Verdict::Kind::not_built) {
    problems.push_back(
        located(exercise.file(), 1, "the solution does not compile:\n" + trace.ending->detail));
    return;
  }
  if (verdict.step) {
    const Expectation* check = verdict.check ? &exercise.checks[*verdict.check] : nullptr;
    problems.push_back(
        located(check ? check->file : exercise.file(), check ? check->line : 1,
                fmt::format("the solution fails \"{}\" at step {}. {}",
                            plain_text(verdict.expected), *verdict.step, verdict.found)));
  }
}

// A misspelt name would make a "never" hold for every answer.
void check_names(const Exercise& exercise, const Trace& starter, const Trace& solution,
                 ProofFailures& problems) {
  for (const Expectation& check : exercise.checks) {
    std::vector<std::string> names{check.fact ? check.fact->event : ""};
    for (const Cue& cue : {check.cue, check.after.value_or(Cue{}), check.before.value_or(Cue{})}) {
      for (const Cue::Leg& leg : cue.legs) names.push_back(leg.pattern.event);
    }
    for (const std::string& name : names) {
      if (name.empty() || !unknown_event(starter, name)) continue;
      if (const auto complaint = unknown_event(solution, name)) {
        problems.push_back(located(check.file, check.line, *complaint));
      }
    }
  }
}

void check_quotes(const Exercise& exercise, const fs::path& sources, const Trace& trace,
                  ProofFailures& problems) {
  Prose all = exercise.task;
  for (const Prose& hint : exercise.hints) all.insert(all.end(), hint.begin(), hint.end());
  for (const Block& block : all) {
    if (const auto fault = misquote(block, {exercise.cover.folder, sources}, trace)) {
      problems.push_back(located(exercise.file(), fault->line, fault->what()));
    }
  }
}

}  // namespace

ProofFailures check_exercise(const Exercise& exercise, const AnswerRunner& run,
                        const fs::path& sources) {
  ProofFailures problems;
  const fs::path solution_file = exercise.solution(sources);
  if (exercise.checks.empty()) {
    problems.push_back(
        located(exercise.file(), 1, "there is no \"## Check:\", so nothing can be graded."));
  }
  if (!exercise.lab && !fs::exists(solution_file)) {
    problems.push_back(located(exercise.file(), 1,
                               fmt::format("add {}, to show that the checks can be passed.",
                                           solution_file.filename().string())));
  }
  if (!problems.empty()) return problems;
  try {
    const Trace starter = run(exercise, exercise.starter(sources));
    const Trace solution = run(exercise, read_text(solution_file));
    check_starter(exercise, starter, problems);
    check_solution(exercise, solution, problems);
    if (!solution.records.empty()) check_names(exercise, starter, solution, problems);
    check_quotes(exercise, sources, solution, problems);
  } catch (const Error& failure) {
    problems.emplace_back(failure.what());
  }
  return problems;
}

}  // namespace loopscope
