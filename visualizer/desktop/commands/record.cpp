#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include "course/text/lines.h"
#include "desktop/commands/commands.h"
#include "desktop/files/output_file.h"
#include "runner/run.h"
#include "trace/error.h"
#include "trace/file.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// The name to write the trace to. If that is stdout, the program's own output moves to stderr.
std::string clear_way_for_trace(const std::string& output) {
  require_replaceable(output, OutputKind::trace);
  struct stat named{};
  struct stat out{};
  if (stat(output.c_str(), &named) != 0 || fstat(STDOUT_FILENO, &out) != 0 ||
      named.st_dev != out.st_dev || named.st_ino != out.st_ino)
    return output;
  if (isatty(STDOUT_FILENO) != 0) throw Error("a trace is not text. Send it to a file or a pipe");
  if (S_ISCHR(named.st_mode)) return output;
  const int moved = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return fmt::format("/dev/fd/{}", moved);
}

// A trace is made to be shared, so its maker is told whose text went into it.
void name_sources(const Trace& trace) {
  std::vector<std::string> taken;
  for (const SourceFile& file : trace.files) {
    if (!file.notice.empty()) fmt::print(stderr, "loopscope: {}\n", file.notice);
    if (file.in_program && !file.text.empty()) taken.push_back(file.name);
  }
  if (!taken.empty())
    fmt::print(stderr, "loopscope: the trace holds the source of {}\n", fmt::join(taken, ", "));
}

}  // namespace

int record(const ProgramArguments& program, const std::string& output) {
  const std::string file = clear_way_for_trace(output);
  if (const auto lesson = lesson_from(program);
      lesson && lesson->run.program.empty() && program.arguments.empty()) {
    OutputFile copy(file, OutputKind::trace);
    copy.stream() << trace_bytes(trace_of(*lesson));
    copy.commit();
    return 0;
  }
  RunSpec spec = run_spec_from(program);
  spec.outlasts_recording =
      spec.clock == Clock::real && program.max_steps.empty() && !lesson_from(program);
  const Trace trace = record_to_file(spec, Streams::passed_through, file);
  const Ending& ending = *trace.ending;
  if (ending.kind == Ending::Kind::not_built) {
    const std::string_view cause = trimmed(ending.detail);
    if (!cause.empty()) throw Error(fmt::format("{}; no trace was written", cause));
    throw Error(fmt::format("{} did not run, so no trace was written", trace.program));
  }
  if (ending.kind != Ending::Kind::exited) fmt::print(stderr, "{}\n", ending_text(ending));
  name_sources(trace);
  for (const Gap lack : trace.gaps) fmt::print(stderr, "loopscope: {}\n", gap_text(lack));
  const std::string engine = trace.gaps.contains(Gap::no_engine)
                                 ? "no libevent"
                                 : fmt::format("{} engine", engine_text(trace.engine));
  fmt::print(stderr, "loopscope: recorded {} in {} ({}, {} clock)\n", trace.program, output, engine,
             clock_text(trace.clock));
  return exit_status(ending);
}

}  // namespace loopscope
