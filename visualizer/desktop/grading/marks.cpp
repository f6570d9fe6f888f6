#include "desktop/grading/marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "export/csv.h"

namespace loopscope {
namespace {

using MarksJson = nlohmann::json;

std::string dumped(const MarksJson& json) {
  return json.dump(2, ' ', false, MarksJson::error_handler_t::replace) + '\n';
}

std::ptrdiff_t checks_met(const Marks& marks) {
  return std::ranges::count(marks.checks, std::optional(true), &MarkedCheck::met);
}

template <typename Value>
MarksJson value_or_null(const std::optional<Value>& value) {
  return value ? MarksJson(*value) : MarksJson();
}

template <typename Value>
std::optional<Value> unless_null(const MarksJson& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<Value>());
}

MarksJson fault_json(const MarkedFault& fault) {
  return {{"scenario", fault.scenario},
          {"scenario_is_private", fault.scenario_is_private},
          {"step", value_or_null(fault.step)},
          {"expected", fault.expected},
          {"found", fault.found},
          {"trace", fault.trace}};
}

MarkedFault fault_from(const MarksJson& json) {
  if (json.is_null()) return {};
  MarkedFault fault{
      json["scenario"], json["scenario_is_private"], {}, json["expected"], json["found"],
      json["trace"]};
  if (!json["step"].is_null()) fault.step = json["step"].get<std::size_t>();
  return fault;
}

MarksJson as_json(const Marks& marks) {
  MarksJson json = fault_json(marks.fault);
  json.update({{"file", marks.file},
               {"student", marks.student},
               {"result", marks.result},
               {"checks_met", checks_met(marks)},
               {"checks", marks.checks.size()},
               {"score", marks.score()},
               {"max_score", marks.max_score()},
               {"broken_rule",
                marks.broken_rule.expected.empty() ? MarksJson() : fault_json(marks.broken_rule)},
               {"notes", marks.notes},
               {"feedback", marks.feedback},
               {"next_stage", value_or_null(marks.next_stage())},
               {"stages", MarksJson::array()},
               {"results", MarksJson::array()}});
  for (const MarkedStage& stage : marks.stages) {
    MarksJson& one = json["stages"].emplace_back(fault_json(stage.fault));
    one.update({{"name", stage.name},
                {"passed", value_or_null(stage.passed)},
                {"score", stage.score()},
                {"max_score", stage.max_score}});
  }
  for (const MarkedCheck& check : marks.checks) {
    MarksJson& one = json["results"].emplace_back(fault_json(check.fault));
    one.update({{"name", check.name},
                {"explanation", check.explanation},
                {"private", check.is_private},
                {"met", value_or_null(check.met)},
                {"stage", value_or_null(check.stage)},
                {"score", check.score},
                {"max_score", check.max_score}});
  }
  return json;
}

// A student's own words may be in it, and the file may be shown in a terminal.
std::string without_controls(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
  return text;
}

std::string fault_lines(const MarkedFault& fault, bool with_trace) {
  std::string text;
  if (fault.step) text += fmt::format("Scenario: {}, step {}\n", fault.scenario, *fault.step);
  text += fault.found + '\n';
  if (with_trace && fault.step)
    text += fmt::format("Trace: {} (open it with --step {})\n", fault.trace, *fault.step);
  return text;
}

std::string check_lines(const MarkedCheck& check, bool with_trace) {
  if (!check.met.has_value()) return "The program does not get that far.\n";
  if (*check.met) return "It holds.\n";
  const std::string text = fault_lines(check.fault, with_trace);
  return check.explanation.empty() ? text : text + check.explanation + '\n';
}

std::string stage_lines(const Marks& marks) {
  std::string text;
  for (std::size_t number = 1; number <= marks.stages.size(); ++number) {
    const MarkedStage& stage = marks.stages[number - 1];
    const std::string_view state = marks.next_stage() == number   ? "next"
                                   : stage.passed.value_or(false) ? "passed"
                                   : stage.passed                 ? "not yet"
                                                                  : "not run";
    text += fmt::format("{:<9} Stage {}: {} ({} of {})\n", fmt::format("[{}]", state), number,
                        stage.name, stage.score(), stage.max_score);
  }
  return text;
}

std::string name_with_stage(const MarkedCheck& check) {
  return check.stage ? fmt::format("Stage {}: {}", *check.stage, check.name) : check.name;
}

std::string overall_lines(const Marks& marks, bool is_for_platform) {
  std::string text = is_for_platform ? stage_lines(marks) : "";
  const MarkedFault& rule = marks.broken_rule;
  if (is_for_platform && rule.scenario_is_private) {
    text += fmt::format("In a private scenario it breaks the rule: {}\n", rule.expected);
  } else if (!rule.expected.empty()) {
    text += fmt::format("It breaks the rule: {}\n{}", rule.expected,
                        fault_lines(rule, !is_for_platform));
  } else if (marks.fault.expected.empty() && !marks.fault.found.empty()) {
    text += marks.fault.found + '\n';
  }
  for (const std::string& note : marks.notes) text += note + '\n';
  return text;
}

}  // namespace

double Marks::score() const {
  double sum = 0;
  for (const MarkedCheck& check : checks) sum += check.score;
  return sum;
}

int Marks::max_score() const {
  int sum = 0;
  for (const MarkedCheck& check : checks) sum += check.max_score;
  return sum;
}

std::optional<std::size_t> Marks::next_stage() const {
  const auto next = std::ranges::find(stages, std::optional(false), &MarkedStage::passed);
  if (next == stages.end()) return std::nullopt;
  return static_cast<std::size_t>(next - stages.begin()) + 1;
}

std::string marks_header() {
  return fmt::format("{},student,score,max_score,scenario,feedback\n", grades_header);
}

std::string marks_row(const Marks& marks) {
  const MarkedFault& fault = marks.fault;
  return csv_row({marks.file, marks.result, std::to_string(checks_met(marks)),
                  std::to_string(marks.checks.size()),
                  fault.step ? std::to_string(*fault.step) : "", fault.expected, fault.found,
                  fault.trace, marks.student, fmt::format("{:g}", marks.score()),
                  std::to_string(marks.max_score()), fault.scenario, marks.feedback});
}

std::string stages_text(const Marks& marks) {
  std::string text = stage_lines(marks);
  if (const std::optional<std::size_t> next = marks.next_stage()) {
    const MarkedFault& fault = marks.stages[*next - 1].fault;
    text += fmt::format("Work on stage {} next. Expected: {}\n{}", *next, fault.expected,
                        fault_lines(fault, true));
  }
  return without_controls(std::move(text));
}

std::string feedback_text(const std::string& title, const Marks& marks) {
  std::string text = fmt::format("{}\n{}: {}, {:g} of {} points\n", title, marks.student,
                                 marks.result, marks.score(), marks.max_score());
  if (!marks.stages.empty()) text += '\n' + stages_text(marks);
  if (const std::string overall = overall_lines(marks, false); !overall.empty())
    text += '\n' + overall;
  for (const MarkedCheck& check : marks.checks) {
    const std::string points =
        check.max_score > 0 ? fmt::format(" ({:g} of {})", check.score, check.max_score) : "";
    text += fmt::format("\n[{}] {}{}\n{}", check.met.value_or(false) ? "met" : "not met",
                        name_with_stage(check), points, check_lines(check, true));
  }
  return without_controls(std::move(text));
}

// Written by hand only so far as to put "score" first, by which the file is known again.
std::string gradescope_json(const Marks& marks) {
  MarksJson tests = MarksJson::array();
  for (const MarkedCheck& check : marks.checks) {
    const bool is_hidden = !check.is_private && check.fault.scenario_is_private;
    tests.push_back(
        {{"name", name_with_stage(check)},
         {"score", check.score},
         {"max_score", check.max_score},
         {"output", is_hidden ? "It fails in a private scenario.\n" : check_lines(check, false)},
         {"visibility", check.is_private ? "after_published" : "visible"}});
  }
  const std::string rest = dumped({{"output", overall_lines(marks, true)}, {"tests", tests}});
  return fmt::format("{{\n  \"score\": {:g},{}", marks.score(), rest.substr(1));
}

std::string marks_json(const Marks& marks) {
  return dumped(as_json(marks));
}

Marks marks_from_json(const std::string& text) {
  const MarksJson json = MarksJson::parse(text);
  Marks marks{json["file"],
              json["student"],
              json["result"],
              fault_from(json),
              fault_from(json["broken_rule"]),
              {},
              json["notes"].get<std::vector<std::string>>(),
              json["feedback"]};
  for (const MarksJson& one : json["results"]) {
    marks.checks.push_back({one["name"], one["explanation"], one["private"],
                            unless_null<bool>(one["met"]), one["score"], one["max_score"],
                            fault_from(one), unless_null<std::size_t>(one["stage"])});
  }
  for (const MarksJson& one : json["stages"]) {
    marks.stages.push_back(
        {one["name"], unless_null<bool>(one["passed"]), one["max_score"], fault_from(one)});
  }
  return marks;
}

std::string class_json(const std::string& exercise, const std::vector<Marks>& all) {
  MarksJson submissions = MarksJson::array();
  for (const Marks& marks : all) submissions.push_back(as_json(marks));
  return dumped({{"exercise", exercise}, {"submissions", submissions}});
}

}  // namespace loopscope
