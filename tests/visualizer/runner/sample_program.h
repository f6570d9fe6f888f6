// Runs a few lines of C, written in the test, under the probe.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "model/replay/replay.h"
#include "runner/run.h"

namespace loopscope::testing {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

// The headers are included for it, and its own lines count from 1.
class SampleProgram {
 public:
  explicit SampleProgram(const std::string& text, const std::string& name = "sample.c") {
    std::string pattern = std::filesystem::temp_directory_path() / "loop scope 测试-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()));
    folder = pattern;
    std::ofstream out(folder / name);
    for (const char* header :
         {"arpa/inet", "errno", "event", "loopscope", "pthread", "semaphore", "signal", "stdio",
          "stdlib", "string", "sys/timerfd", "sys/wait", "time", "unistd"}) {
      out << "#include <" << header << ".h>\n";
    }
    out << "#line 1\n" << text;
    spec = {.program = {folder / name}, .clock = Clock::virtual_time, .time_limit = 60s};
  }
  SampleProgram(const SampleProgram&) = delete;
  SampleProgram& operator=(const SampleProgram&) = delete;
  ~SampleProgram() { std::filesystem::remove_all(folder); }

  void at(Micros time, const Action& action) { spec.script.push_back({action, time}); }

  [[nodiscard]] Trace record() const {
    Trace trace = record_run(spec, Streams::captured);
    REQUIRE_MESSAGE(trace.ending->kind != Ending::Kind::not_built, trace.ending->detail);
    return trace;
  }

  std::filesystem::path folder;
  RunSpec spec;
};

inline Trace stored_program(const std::string& name, RunSpec spec = {},
                            Clock clock = Clock::virtual_time) {
  spec.program = {LOOPSCOPE_SOURCE_DIR "/tests/visualizer/runner/programs/" + name};
  spec.clock = clock;
  spec.time_limit = 60s;
  Trace trace = record_run(spec, Streams::captured);
  REQUIRE_MESSAGE(trace.ending->kind != Ending::Kind::not_built, trace.ending->detail);
  return trace;
}

inline std::vector<StepIndex> positions_of(const Trace& trace, Step kind) {
  std::vector<StepIndex> found;
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    if (trace.records[step].kind == kind) found.push_back(step);
  }
  return found;
}

inline bool says(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline Words sentences_of(const Trace& trace, Step kind) {
  Replay replay(trace);
  Words sentences;
  for (const StepIndex step : positions_of(trace, kind)) {
    replay.seek(step);
    sentences.push_back(sentence(replay.moment()));
  }
  return sentences;
}

inline std::vector<Record> steps_of_kind(const Trace& trace, Step kind) {
  std::vector<Record> found;
  for (const Record& record : trace.records) {
    if (record.kind == kind) found.push_back(record);
  }
  return found;
}

inline std::string text_of(const Trace& trace, Step kind = Step::output) {
  std::string text;
  for (const Record& record : steps_of_kind(trace, kind)) text += trace.texts[record.value];
  return text;
}

inline Words events_of(const Trace& trace, Step kind) {
  Words names;
  for (const Record& record : trace.records) {
    if (record.kind == kind) names.push_back(trace.subject(record).name);
  }
  return names;
}

// Returns whether there was another step.
inline bool step_once(LiveRun& run) {
  const std::size_t had = run.trace().records.size();
  run.allow(had + 1);
  while (run.trace().records.size() == had && !run.trace().ending) run.collect(1s);
  return run.trace().records.size() > had;
}

inline void step_to(LiveRun& run, Step kind) {
  do REQUIRE(step_once(run));
  while (run.trace().records.back().kind != kind);
}

inline const Trace& step_to_end(LiveRun& run) {
  while (step_once(run)) {
  }
  return run.trace();
}

}  // namespace loopscope::testing
