// Runs a program on each engine and clock, and diagnoses it.
#pragma once

#include <doctest/doctest.h>

#include <functional>

#include "explain/diagnosis/diagnosis.h"
#include "runner/run.h"
#include "trace/words.h"

namespace loopscope::testing {

inline const std::filesystem::path diagnosis_folder = LOOPSCOPE_SOURCE_DIR "/tests/diagnosis";
inline const std::vector<Engine> both_engines{Engine::classic, Engine::modern};
inline const std::vector<Clock> both_clocks{Clock::real, Clock::virtual_time};

// "eof-spin on_read:13", one a line.
inline std::string summary_of(const Trace& trace) {
  std::string summary;
  for (const Finding& finding : diagnose(trace)) {
    summary += std::string(kind_text(finding.pitfall)) + ' ' + finding.event_name + ':' +
               std::to_string(finding.line.value_or(SourceLine{}).line) + '\n';
  }
  return summary;
}

inline void for_each_run(RunSpec spec, const std::vector<Engine>& engines,
                         const std::function<void(const Trace&)>& check,
                         const std::vector<Clock>& clocks = both_clocks) {
  spec.max_steps = 200'000;
  spec.time_limit = std::chrono::seconds(60);
  const auto flags = spec.compiler_flags;
  for (const Engine engine : engines) {
    for (const Clock clock : clocks) {
      spec.engine = engine;
      spec.clock = clock;
      spec.compiler_flags = flags;
      if (clock == Clock::real)
        spec.compiler_flags.push_back("-include" + (diagnosis_folder / "real_clock.h").string());
      INFO(spec.program.front().filename(), ", ", engine_text(engine), ", ", clock_text(clock));
      const Trace trace = record_run(spec, Streams::captured);
      REQUIRE_MESSAGE(!trace.records.empty(), trace.ending->detail);
      check(trace);
    }
  }
}

inline void check_no_finding(const Trace& trace) {
  CHECK(trace.ending->kind != Ending::Kind::signalled);
  CHECK(summary_of(trace) == "");
}

}  // namespace loopscope::testing
