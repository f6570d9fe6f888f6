#include <fmt/format.h>

#include "desktop/commands/commands.h"
#include "runner/run.h"
#include "trace/error.h"
#include "trace/file.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {

int record(const ProgramArguments& program, const std::string& output) {
  if (const auto lesson = lesson_from(program);
      lesson && !lesson->saved_trace.empty() && program.arguments.empty()) {
    save_trace(trace_of(*lesson), output);
    return 0;
  }
  RunSpec spec = run_spec_from(program);
  spec.outlasts_recording =
      spec.clock == Clock::real && program.max_steps.empty() && !lesson_from(program);
  const Trace trace = record_to_file(spec, Streams::passed_through, output);
  const Ending& ending = *trace.ending;
  if (ending.kind == Ending::Kind::not_built) {
    fmt::print(stderr, "{}", ending.detail);
    throw Error(fmt::format("{} did not run, so no trace was written", trace.program));
  }
  if (ending.kind != Ending::Kind::exited) fmt::print(stderr, "{}\n", ending_text(ending));
  for (const Gap lack : trace.gaps) fmt::print(stderr, "loopscope: {}\n", gap_text(lack));
  fmt::print(stderr, "loopscope: recorded {} in {} ({} engine, {} clock)\n", trace.program, output,
             engine_text(trace.engine), clock_text(trace.clock));
  return exit_status(ending);
}

}  // namespace loopscope
