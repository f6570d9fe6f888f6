// Other programs with the same mistakes, and correct ones that look as if they had them. A variant
// is named KIND.WHAT.c, or KIND.WHAT.ENGINE.c if it is for one engine. One whose mistake shows only
// if the machine keeps up has `.virtual` in its name.
#include <algorithm>
#include <set>

#include "diagnosis/runs.h"
#include "runner/compile/source_text.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

std::set<std::filesystem::path> programs_in(const char* folder) {
  return {std::filesystem::directory_iterator(diagnosis_folder / folder), {}};
}

std::string kind_of(const std::filesystem::path& file) {
  const std::string name = file.filename();
  return name.substr(0, name.find('.'));
}

std::vector<Engine> engines_of(const std::filesystem::path& file) {
  if (file.stem().extension() == ".classic") return {Engine::classic};
  if (file.stem().extension() == ".modern") return {Engine::modern};
  return both_engines;
}

std::vector<Clock> clocks_of(const std::filesystem::path& file) {
  const bool needs_virtual = file.filename().string().find(".virtual") != std::string::npos;
  return needs_virtual ? std::vector{Clock::virtual_time} : both_clocks;
}

std::ptrdiff_t marked_line(const std::filesystem::path& file) {
  const std::string text = source_text(file);
  return 1 + std::ranges::count(text.substr(0, text.find("HERE")), '\n');
}

}  // namespace

TEST_CASE("a mistake is found once however it is written, and not once it is corrected") {
  std::set<std::string> kinds;
  for (const auto& file : programs_in("variants")) {
    kinds.insert(kind_of(file));
    for_each_run(
        {.program = {file}}, engines_of(file),
        [&](const Trace& trace) {
          const std::vector<Finding> findings = diagnose(trace);
          CHECK_MESSAGE(findings.size() == 1, summary_of(trace));
          if (findings.empty()) return;
          CHECK(kind_text(findings[0].pitfall) == kind_of(file));
          CHECK(findings[0].line.value_or(SourceLine{}).line == marked_line(file));
        },
        clocks_of(file));
    for_each_run({.program = {file}, .compiler_flags = {"-DFIXED"}}, engines_of(file),
                 check_no_finding, clocks_of(file));
  }
  // timer-too-fine needs the kernel's own clock, and has a test of its own.
  kinds.insert("timer-too-fine");
  for (const auto& file : programs_in("reports")) kinds.insert(kind_of(file));
  for (std::size_t kind = 0; kind <= index_of(Pitfall::call_failed); ++kind)
    CHECK_MESSAGE(kinds.contains(std::string(kind_text(Pitfall(kind)))), kind_text(Pitfall(kind)));
}

TEST_CASE("correct programs that look alike get no finding") {
  for (const auto& file : programs_in("correct")) {
    for_each_run({.program = {file}}, both_engines, check_no_finding);
    for_each_run({.program = {file}, .compiler_flags = {"-O2", "-D_FORTIFY_SOURCE=2"}},
                 {Engine::modern}, check_no_finding);
  }
}
