#include "course/exercise/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/exercise/conduct.h"
#include "course/exercise/mismatch.h"
#include "model/replay/replay.h"
#include "trace/bits.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using VerdictKind = Verdict::Kind;

Verdict breach(VerdictKind kind, StepIndex step, std::string rule, std::string found) {
  return {.kind = kind,
          .step = step,
          .expected = {{.spans = {{.text = std::move(rule)}}}},
          .found = std::move(found)};
}

// The compiler's first error, without the folders of its file.
std::string first_error(const std::string& messages) {
  const std::vector<Line> lines = split_lines(messages);
  const auto error = std::ranges::find_if(lines, [](const Line& line) {
    return line.text.find("error") != std::string_view::npos ||
           line.text.find("undefined ") != std::string_view::npos;
  });
  if (lines.empty()) return "The compiler failed without a word.";
  std::string_view text = (error == lines.end() ? lines.front() : *error).text;
  if (text.starts_with('/')) text.remove_prefix(text.rfind('/', text.find(": ")) + 1);
  if (text.starts_with("error: ")) text.remove_prefix(7);
  return std::string(text);
}

// "broken rule: THE RULE. What was found."
std::optional<Verdict> reported_breach(const Trace& trace, StepIndex step) {
  const Record& record = trace.records[step];
  if (record.kind != Step::output || record.index != 2) return std::nullopt;
  std::string_view text = trimmed(trace.texts[static_cast<std::size_t>(record.value)]);
  if (!text.starts_with(broken_rule_prefix)) return std::nullopt;
  text = text.substr(broken_rule_prefix.size(), 1000);
  const std::string_view rule = text.substr(0, text.find(". "));
  return breach(VerdictKind::failed, step - 1, std::string(rule),
                std::string(text.substr(std::min(rule.size() + 2, text.size()))));
}

// After either of these mistakes a program may behave rightly, but only by luck.
std::optional<Verdict> misuse(const Replay& before, StepIndex step) {
  const Record& record = before.trace().records[step];
  if (record.kind != Step::event_set && record.kind != Step::memory_freed) return std::nullopt;
  const int flags = before.state().event(record.event()).ev_flags;
  if ((flags & (flag::inserted | flag::timeout | flag::active)) == 0) return std::nullopt;
  return breach(
      VerdictKind::failed, step, "An event is left alone while the base points at it",
      fmt::format("{} is {} while its flags still hold {}.", before.trace().subject(record).name,
                  record.kind == Step::event_set ? "set up again" : "freed",
                  flags_text(flags & ~flag::init)));
}

bool fell_asleep(const Trace& trace) {
  if (trace.ending->kind != Ending::Kind::stopped) return false;
  const Step last = trace.records[last_deed(trace, trace.records.size() - 1)].kind;
  return last == Step::wait_begins || last == Step::poll_blocks;
}

std::optional<Verdict> first_breach(const Trace& trace) {
  Replay replay(trace);
  for (StepIndex step = 1; step < trace.records.size(); ++step) {
    replay.seek(step - 1);
    if (auto found = reported_breach(trace, step)) return found;
    if (auto found = misuse(replay, step)) return found;
    if (trace.records[step].kind == Step::output_limit) {
      return breach(VerdictKind::over_limit, step, "The program prints no more than 16 MiB",
                    "It prints more.");
    }
  }
  const Ending& ending = *trace.ending;
  if (ending.kind == Ending::Kind::exited) return std::nullopt;
  const StepIndex last = trace.records.size() - 1;
  if (ending.kind == Ending::Kind::signalled) {
    return breach(VerdictKind::crashed, last, "The program does not crash", ending_text(ending));
  }
  // The last step has no line. The one before is the nearest to an endless loop.
  return breach(VerdictKind::over_limit, fell_asleep(trace) ? last : last - 1,
                "The program ends by itself",
                ending.kind == Ending::Kind::step_limit
                    ? fmt::format("It is still going after {}.", count_text(ending.code, "step"))
                    : ending_text(ending));
}

Verdict judge(const Exercise& exercise, std::size_t scenario, const Trace& trace,
              const std::set<std::string>& functions) {
  if (trace.records.empty()) {
    Verdict verdict = breach(VerdictKind::not_built, 0, "The program compiles",
                             first_error(trace.ending->detail));
    verdict.step.reset();
    verdict.checks.resize(exercise.checks.size());
    verdict.broken_rule = {scenario, {}, verdict.expected, verdict.found};
    return verdict;
  }
  const std::optional<Verdict> broken = first_breach(trace);
  Verdict verdict = broken.value_or(
      Verdict{exercise.checks.empty() ? VerdictKind::unchecked : VerdictKind::passed});
  if (broken) verdict.broken_rule = {scenario, broken->step, broken->expected, broken->found};
  verdict.checks.assign(exercise.checks.size(), {.met = true, .shown = true});
  // A run that fell asleep for ever is best explained by what it never got to do.
  const bool ended_early = broken && !fell_asleep(trace);
  for (const Expectation& expectation : exercise.scenarios[scenario].expectations) {
    const auto [mismatch, done_at] = examine(exercise, expectation, trace, functions);
    const bool unknown = mismatch && mismatch->only_ran_out && ended_early;
    Verdict::CheckResult& result = verdict.checks[expectation.check];
    result.met = unknown ? std::nullopt : std::optional(!mismatch);
    result.shown = !mismatch && (!broken || done_at < *broken->step);
    if (!mismatch || unknown) continue;
    const Prose& title = exercise.checks[expectation.check].title;
    result.fault = {scenario, mismatch->step, title, mismatch->found};
    if (mismatch->step >= verdict.step.value_or(SIZE_MAX)) continue;
    // What a timer did on waking the loop says more than that it woke it.
    if (expectation.subject == Expectation::Subject::timer_wakes && verdict.check &&
        trace.records[mismatch->step].time() == trace.records[*verdict.step].time()) {
      continue;
    }
    verdict.kind = VerdictKind::failed;
    verdict.step = mismatch->step;
    verdict.check = expectation.check;
    verdict.expected = title;
    verdict.found = mismatch->found;
  }
  if (verdict.has_fault()) verdict.scenario = scenario;
  return verdict;
}

// Whether it does something that the task asks for and the starter does not do. To leave out what
// is forbidden counts only in a program that still does all the rest.
bool gets_beyond(const Exercise& exercise, const Verdict& answer, const Verdict& starter) {
  bool does_all = true;
  bool forbears = false;
  for (std::size_t check = 0; check < exercise.checks.size(); ++check) {
    const bool is_new = answer.checks[check].shown && !starter.checks[check].shown;
    if (exercise.checks[check].forbids) {
      forbears |= is_new;
    } else {
      if (is_new) return true;
      does_all &= answer.checks[check].shown;
    }
  }
  return does_all && forbears;
}

// `latest` is of this scenario alone.
void judge_stage(const Exercise& exercise, std::size_t scenario, const Verdict& latest,
                 std::vector<Verdict::StageResult>& stages) {
  stages.resize(exercise.stages.size());
  if (stages.empty() || latest.kind == VerdictKind::not_built) return;
  const std::size_t stage = exercise.scenarios[scenario].stage;
  if (stages[stage].fault) return;
  const bool is_last =
      scenario + 1 == exercise.scenarios.size() || exercise.scenarios[scenario + 1].stage != stage;
  if (latest.has_fault()) {
    stages[stage] = {false, Verdict::Fault{scenario, latest.step, latest.expected, latest.found}};
  } else if (is_last && std::ranges::count(exercise.checks, stage, &Check::stage) > 0) {
    stages[stage].passed = true;
  }
}

}  // namespace

std::optional<std::size_t> Verdict::next_stage() const {
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    if (stages[stage].fault) return stage;
  }
  return std::nullopt;
}

void Marking::add(const Exercise& exercise, Trace trace) {
  Verdict latest = judge(exercise, traces.size(), trace, functions);
  judge_stage(exercise, traces.size(), latest, verdict.stages);
  latest.stages = verdict.stages;
  traces.push_back(std::move(trace));
  if (traces.size() == 1) {
    verdict = std::move(latest);
    return;
  }
  std::vector<Verdict::CheckResult> checks = std::move(verdict.checks);
  for (std::size_t check = 0; check < checks.size(); ++check) {
    Verdict::CheckResult& so_far = checks[check];
    const Verdict::CheckResult& now = latest.checks[check];
    so_far.shown &= now.shown;
    if (so_far.fault || now.met.value_or(false)) continue;
    so_far.met = now.met;
    so_far.fault = now.fault;
  }
  const auto broken_rule = verdict.broken_rule ? verdict.broken_rule : latest.broken_rule;
  if (!verdict.has_fault()) verdict = std::move(latest);
  verdict.checks = std::move(checks);
  verdict.broken_rule = broken_rule;
}

bool Marking::is_complete(const Exercise& exercise) const {
  return traces.size() == exercise.scenarios.size() || verdict.kind == VerdictKind::not_built;
}

std::vector<double> points_earned(const Exercise& exercise, const Verdict& answer,
                                  const Verdict& starter) {
  std::vector<double> points(exercise.checks.size());
  if (!exercise.stages.empty()) {
    for (std::size_t at = 0; at < points.size(); ++at) {
      const Check& check = exercise.checks[at];
      if (answer.stages[check.stage].passed.value_or(false)) points[at] = check.points;
    }
    return points;
  }
  if (answer.has_fault() && !gets_beyond(exercise, answer, starter)) return points;
  for (std::size_t check = 0; check < points.size(); ++check) {
    if (answer.checks[check].shown)
      points[check] = exercise.checks[check].points * (answer.broken_rule ? 0.5 : 1.0);
  }
  return points;
}

std::string_view result_text(VerdictKind kind) {
  constexpr std::array words{"pass",  "unchecked",  "fail",
                             "crash", "over limit", "does not compile"};
  return words[index_of(kind)];
}

}  // namespace loopscope
