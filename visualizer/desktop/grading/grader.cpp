#include "desktop/grading/grader.h"

#include <fmt/format.h>

#include <algorithm>

#include "desktop/files/new_file.h"
#include "desktop/grading/unreadable.h"
#include "runner/system/installation.h"
#include "trace/file.h"
#include "trace/utf8.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::string keep_file(const fs::path& folder, const std::string& stem, std::string_view ending,
                      std::string_view bytes) {
  const std::string name =
      fmt::format("{:.50}{}", is_utf8(stem) && !stem.empty() ? stem : "submission", ending);
  return folder / write_new_file(folder / name, bytes).filename();
}

// With its folder's name, since a class often hands in files of one name.
std::string trace_stem(const fs::path& file) {
  const std::string owner = file.parent_path().filename();
  return (owner.empty() || owner.starts_with('.') ? "" : owner + "-") + file.stem().string();
}

}  // namespace

void Grader::run_controls() {
  if (starter_) return;
  const Marking starter = mark_source(exercise_, exercise_.starter(data_folder()), options_);
  starter_ = starter.verdict;
  const fs::path file = exercise_.solution(data_folder());
  const std::string source = fs::exists(file) ? read_text(file) : exercise_.starter(data_folder());
  const Verdict control =
      fs::exists(file) ? mark_source(exercise_, source, options_).verdict : *starter_;
  const auto is_sound = [&](const Verdict& verdict) {
    return fs::exists(file) ? !verdict.has_fault() : verdict.kind != Verdict::Kind::not_built;
  };
  if (is_sound(control)) return;
  if (options_.in_sandbox &&
      is_sound(mark_source(exercise_, source, {options_.time_limit}).verdict)) {
    throw Error(
        fmt::format("the exercise's own program fails in the sandbox, and works outside it. "
                    "To grade without one, give --no-sandbox. What went wrong: {}",
                    control.found));
  }
  if (starter_->kind == Verdict::Kind::not_built && control.kind == Verdict::Kind::not_built)
    throw Error("the exercise's own program does not compile here: " + control.found);
  fmt::print(stderr, "loopscope: the exercise's own solution does not pass. {}\n", control.found);
}

void Grader::record(Marks& marks, const Marking& marking, const Submission& submission) {
  const Verdict& verdict = marking.verdict;
  if (verdict.has_fault()) run_controls();
  std::map<std::size_t, std::string> traces;  // by scenario
  const auto marked = [&](const Verdict::Fault& fault) -> MarkedFault {
    if (!fault.step) return {.expected = plain_text(fault.expected), .found = fault.found};
    std::string& trace = traces[fault.scenario];
    if (trace.empty()) {
      trace = keep_file(
          folders_.traces, trace_stem(submission.file),
          traces.size() == 1 ? ".trace" : fmt::format(".scenario-{}.trace", fault.scenario + 1),
          trace_bytes(marking.traces[fault.scenario]));
    }
    const ExerciseScenario& scenario = exercise_.scenarios[fault.scenario];
    return {scenario.name, scenario.is_private, fault.step, plain_text(fault.expected), fault.found,
            trace};
  };
  marks.result = result_text(verdict.kind);
  marks.fault = marked({verdict.scenario, verdict.step, verdict.expected, verdict.found});
  if (verdict.broken_rule) marks.broken_rule = marked(*verdict.broken_rule);
  const std::vector<double> points = points_earned(exercise_, verdict, starter_.value_or(verdict));
  for (std::size_t check = 0; check < points.size(); ++check) {
    marks.checks[check].met = verdict.checks[check].met;
    marks.checks[check].score = points[check];
    if (const auto& fault = verdict.checks[check].fault) marks.checks[check].fault = marked(*fault);
  }
  for (std::size_t stage = 0; stage < verdict.stages.size(); ++stage) {
    marks.stages[stage].passed = verdict.stages[stage].passed;
    if (const auto& fault = verdict.stages[stage].fault) marks.stages[stage].fault = marked(*fault);
  }
  const bool meets_some = std::ranges::any_of(
      marks.checks, [](const MarkedCheck& check) { return check.met.value_or(false); });
  if (!marks.stages.empty()) {
    if (marks.next_stage())
      marks.notes.emplace_back("A stage earns its points once all of it passes.");
  } else if (marks.score() == 0 && meets_some && verdict.has_fault()) {
    marks.notes.emplace_back(
        "Points begin once the program does something of the task that the starter does not.");
  } else if (marks.score() > 0 && verdict.broken_rule) {
    marks.notes.emplace_back(
        "So only what it has done by then counts, for half the points. A check that needs the "
        "whole run earns nothing, even if it held so far.");
  }
}

Marks Grader::grade(const Submission& submission) {
  Marks marks{submission.file, submission.student, "unreadable"};
  for (const Check& check : exercise_.checks) {
    marks.checks.push_back({.name = plain_text(check.title),
                            .explanation = plain_text(check.advice),
                            .is_private = check.is_private,
                            .max_score = check.points});
    if (!exercise_.stages.empty()) marks.checks.back().stage = check.stage + 1;
  }
  for (std::size_t stage = 0; stage < exercise_.stages.size(); ++stage) {
    marks.stages.push_back(
        {.name = exercise_.stages[stage].title, .max_score = exercise_.points_of(stage)});
  }
  try {
    Marker marker(exercise_, submission.items, options_);
    record(marks, marker.finish(), submission);
    marks.notes.insert(marks.notes.end(), marker.notes().begin(), marker.notes().end());
  } catch (const Unreadable& error) {
    marks.fault.found = error.what();
  }
  marks.feedback = keep_file(folders_.feedback, marks.student, ".txt",
                             feedback_text(exercise_.cover.title, marks));
  return marks;
}

}  // namespace loopscope
