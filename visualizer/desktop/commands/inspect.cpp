// `steps`, `state` and `diagnose`.
#include <fmt/format.h>

#include "desktop/commands/commands.h"
#include "explain/diagnosis/diagnosis.h"
#include "export/json.h"
#include "model/replay/replay.h"
#include "trace/program_words.h"

namespace loopscope {
namespace {

Trace trace_with_warning(const std::string& argument) {
  Trace trace = trace_from(argument);
  if (trace.ending && trace.ending->kind == Ending::Kind::cut_short) {
    fmt::print(stderr, "loopscope: {} is cut short after step {}\n", argument,
               trace.records.size() - 1);
  }
  for (const Gap lack : trace.gaps) fmt::print(stderr, "loopscope: {}\n", gap_text(lack));
  return trace;
}

// Names are the user's, and may hold anything.
std::string on_one_line(std::string text) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
  }
  return text;
}

std::string step_line(StepIndex step, const Moment& moment) {
  return on_one_line(fmt::format("{:>6} {:>11.3f} ms  {:<24} {}", step,
                                 static_cast<double>(moment.record.time().count()) / 1000,
                                 moment.trace.place(moment.record.place).function,
                                 sentence(moment)));
}

// It starts as a compiler's message does, so that editors can jump to it.
std::string finding_lines(const Trace& trace, const Finding& finding) {
  return fmt::format("{}: {}, at step {}\n  {}\n  Fix: {}",
                     on_one_line(finding.line ? line_text(trace, finding.line) : trace.program),
                     kind_text(finding.pitfall), finding.step, on_one_line(finding.text),
                     finding.fix);
}

}  // namespace

void print_steps(const std::string& trace, bool json) {
  const Trace loaded = trace_with_warning(trace);
  State state;
  for (StepIndex step = 0; step < loaded.records.size(); ++step) {
    apply(loaded, loaded.records[step], state);
    const Moment moment{loaded, loaded.records[step], state};
    fmt::print("{}\n", json ? step_json(step, moment) : step_line(step, moment));
  }
}

void print_state(const std::string& trace, const std::string& step) {
  const Trace loaded = trace_with_warning(trace);
  Replay replay(loaded);
  replay.seek(step_from(step, loaded));
  fmt::print("{}\n", state_json(replay.step(), replay.moment()));
}

void print_findings(const std::string& trace, bool json) {
  const Trace loaded = trace_from(trace);
  Diagnosis diagnosis(loaded);
  diagnosis.read();
  for (const AccountEntry& entry : json ? Account{} : diagnosis.account())
    fmt::print("{:<8}{}\n", fmt::format("{}:", entry.heading), on_one_line(entry.text));
  const std::vector<Finding>& findings = diagnosis.findings();
  for (const Finding& finding : findings)
    fmt::print("{}\n",
               json ? finding_json(loaded, finding) : '\n' + finding_lines(loaded, finding));
  std::fflush(stdout);
  const std::vector<std::string> missed = missed_parts(loaded);
  for (const std::string& sentence : missed)
    fmt::print(stderr, "loopscope: {}\n", on_one_line(sentence));
  if (!findings.empty() || json) return;
  fmt::print(stderr, "loopscope: {}\n",
             missed.empty() ? "this run shows none of the mistakes that loopscope knows"
                            : "the recorded steps give no finding, but they are not a whole run");
}

}  // namespace loopscope
