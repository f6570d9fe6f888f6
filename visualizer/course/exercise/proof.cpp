#include "course/exercise/proof.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/check/quotes.h"
#include "course/exercise/exercise_files.h"
#include "course/exercise/kept_answers.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;
using ProofFailures = std::vector<std::string>;

std::string failure_summary(const Exercise& exercise, const Verdict& verdict) {
  return fmt::format("\"{}\" at step {} of \"{}\". {}", plain_text(verdict.expected),
                     verdict.step.value_or(0), exercise.scenarios[verdict.scenario].name,
                     verdict.found);
}

std::string compiler_messages(const Marking& marking) {
  return " does not compile:\n" + marking.traces.front().ending->detail;
}

void check_starter(const Exercise& exercise, const Marking& marking, ProofFailures& problems) {
  if (marking.verdict.kind == Verdict::Kind::not_built) {
    problems.push_back(located(exercise.file(), 1, "the starter" + compiler_messages(marking)));
  } else if (marking.verdict.kind == Verdict::Kind::passed) {
    problems.push_back(
        located(exercise.file(), 1, "the starter passes. Add a check that it fails."));
  } else {
    for (std::size_t stage = 0; stage < exercise.stages.size(); ++stage) {
      if (marking.verdict.stages[stage].fault) continue;
      problems.push_back(located(exercise.file(), exercise.stages[stage].line,
                                 "the starter passes this stage. Add a check that it fails."));
    }
  }
}

void check_solution(const Exercise& exercise, const Marking& marking, ProofFailures& problems) {
  const Verdict& verdict = marking.verdict;
  if (verdict.kind == Verdict::Kind::not_built) {
    problems.push_back(located(exercise.file(), 1, "the solution" + compiler_messages(marking)));
  } else if (verdict.step) {
    const Check* check = verdict.check ? &exercise.checks[*verdict.check] : nullptr;
    problems.push_back(located(check ? check->file : exercise.file(), check ? check->line : 1,
                               "the solution fails " + failure_summary(exercise, verdict)));
  }
}

std::set<std::int64_t> numbers_of_passed_stages(const Verdict& verdict) {
  std::set<std::int64_t> numbers;
  for (std::int64_t stage = 0; stage < std::ssize(verdict.stages); ++stage) {
    if (verdict.stages[stage].passed.value_or(false)) numbers.insert(stage + 1);
  }
  return numbers;
}

void check_kept(const Exercise& exercise, const KeptAnswer& answer, const Marking& marking,
                ProofFailures& problems) {
  const Verdict& verdict = marking.verdict;
  const auto report = [&](const std::string& text) {
    problems.push_back(
        located(answer.file, answer.line, fmt::format("\"{}\"{}", answer.title, text)));
  };
  std::string wanted = lower_case(answer.fails);
  std::erase(wanted, '`');
  if (verdict.kind == Verdict::Kind::not_built) {
    report(compiler_messages(marking));
  } else if (!verdict.has_fault()) {
    if (!answer.is_right) report(" is wrong, but passes. Add a check or a scenario that it fails.");
  } else if (answer.is_right) {
    report(" is right, but fails " + failure_summary(exercise, verdict));
  } else if (lower_case(plain_text(verdict.expected)).find(wanted) == std::string::npos) {
    report(fmt::format(" should fail \"{}\", but first fails {}", answer.fails,
                       failure_summary(exercise, verdict)));
  } else if (const auto passed = numbers_of_passed_stages(verdict);
             answer.passes.value_or(passed) != passed) {
    report(fmt::format(" should pass the stages [{}], but passes [{}].",
                       fmt::join(*answer.passes, ", "), fmt::join(passed, ", ")));
  }
}

// A misspelt name would make a "never" hold for every answer.
void check_names(const Exercise& exercise, const Marking& starter, const Marking& solution,
                 ProofFailures& problems) {
  std::set<std::string> complaints;
  const auto is_known = [&](const std::string& name) {
    const auto has_it = [&](const Trace& trace) { return !unknown_event(trace, name); };
    return name.empty() || std::ranges::any_of(starter.traces, has_it) ||
           std::ranges::any_of(solution.traces, has_it);
  };
  for (const ExerciseScenario& scenario : exercise.scenarios) {
    for (const Expectation& one : scenario.expectations) {
      const Check& check = exercise.checks[one.check];
      std::vector<std::string> names{one.fact ? one.fact->event : "", one.caller_name};
      for (const Cue& cue : {one.cue, one.after.value_or(Cue{}), one.before.value_or(Cue{})}) {
        for (const Cue::Leg& leg : cue.legs) names.push_back(leg.pattern.event);
      }
      for (const std::string& name : names) {
        if (!is_known(name))
          complaints.insert(
              located(check.file, check.line, *unknown_event(solution.traces[0], name)));
      }
      if (!one.function.empty() && !solution.functions.contains(one.function)) {
        complaints.insert(
            located(check.file, check.line,
                    fmt::format("the solution has no function \"{}\".", one.function)));
      }
    }
  }
  problems.insert(problems.end(), complaints.begin(), complaints.end());
}

void check_quotes(const Exercise& exercise, const fs::path& sources, const Trace& trace,
                  ProofFailures& problems) {
  Prose all = exercise.task;
  for (const ExerciseStage& stage : exercise.stages)
    all.insert(all.end(), stage.task.begin(), stage.task.end());
  for (const Hint& hint : exercise.hints) all.insert(all.end(), hint.text.begin(), hint.text.end());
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
  if (!exercise.replaces_engine_file() && !fs::exists(solution_file)) {
    problems.push_back(located(exercise.file(), 1,
                               fmt::format("add {}, to show that the checks can be passed.",
                                           solution_file.filename().string())));
  }
  for (const fs::path& file : files_of(exercise).unused)
    problems.push_back(unused_file_text(exercise, file));
  if (!problems.empty()) return problems;
  try {
    const Marking starter =
        run(exercise, exercise.starter(sources),
            exercise.stages.empty() ? RunUntil::first_fault : RunUntil::last_scenario);
    const Marking solution = run(exercise, read_text(solution_file), RunUntil::first_fault);
    check_starter(exercise, starter, problems);
    check_solution(exercise, solution, problems);
    if (solution.verdict.kind != Verdict::Kind::not_built)
      check_names(exercise, starter, solution, problems);
    check_quotes(exercise, sources, solution.traces.front(), problems);
    for (const KeptAnswer& answer : kept_answers(exercise, sources)) {
      const RunUntil until = answer.passes ? RunUntil::last_scenario : RunUntil::first_fault;
      check_kept(exercise, answer, run(exercise, answer.source, until), problems);
    }
  } catch (const Error& failure) {
    problems.emplace_back(failure.what());
  }
  return problems;
}

}  // namespace loopscope
