#include "desktop/files/arguments.h"

#include <fmt/format.h>

#include <charconv>

#include "runner/compile/program.h"
#include "runner/run.h"
#include "runner/system/installation.h"
#include "trace/error.h"
#include "trace/file.h"
#include "trace/words.h"

namespace loopscope {
namespace {

std::optional<std::size_t> whole_number(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return error == std::errc{} ? number : SIZE_MAX;
}

std::size_t max_steps_from(const std::string& argument) {
  const std::size_t steps = whole_number(argument).value_or(0);
  if (steps >= fewest_steps && steps <= most_steps) return steps;
  throw Error(fmt::format("--max-steps must be a number from {} to {}, not \"{}\"", fewest_steps,
                          most_steps, argument));
}

}  // namespace

Library bundled_library() {
  return Library(data_folder() / "lessons");
}

std::optional<Lesson> lesson_from(const std::string& argument) {
  const Library library = bundled_library();
  const auto folder = library.folder_of(argument);
  return folder ? std::optional(library.load(*folder)) : std::nullopt;
}

std::optional<Lesson> lesson_from(const ProgramArguments& program) {
  if (program.files.size() != 1) return std::nullopt;
  const std::string& word = program.files.front();
  return find_executable(word) == word ? lesson_from(word) : std::nullopt;
}

Trace trace_of(const Lesson& lesson) {
  return lesson.saved_trace.empty() ? record_run(lesson.run, Streams::captured)
                                    : load_trace(lesson.saved_trace);
}

RunSpec run_spec_from(const ProgramArguments& program) {
  const std::optional<Lesson> lesson = lesson_from(program);
  if (lesson && lesson->run.program.empty()) {
    throw Error(fmt::format("{} has no program to run. It holds a saved trace, {}", lesson->name,
                            lesson->saved_trace.string()));
  }
  RunSpec spec =
      lesson ? lesson->run : RunSpec{.program = {program.files.begin(), program.files.end()}};
  spec.arguments.insert(spec.arguments.end(), program.arguments.begin(), program.arguments.end());
  spec.compiler_flags.insert(spec.compiler_flags.end(), program.compiler_flags.begin(),
                             program.compiler_flags.end());
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    if (program.engine == engine_text(engine)) spec.engine = engine;
  }
  for (const Clock clock : {Clock::real, Clock::virtual_time}) {
    if (program.clock == clock_text(clock)) spec.clock = clock;
  }
  spec.inherits = !lesson;
  if (!program.max_steps.empty()) spec.max_steps = max_steps_from(program.max_steps);
  return spec;
}

Trace trace_from(const std::string& argument) {
  const std::optional<Lesson> lesson = lesson_from(argument);
  Trace trace = lesson ? trace_of(*lesson) : load_trace(argument);
  if (trace.records.empty()) {
    throw Error(fmt::format("{} did not compile:\n{}", trace.program, trace.ending->detail));
  }
  return trace;
}

StepIndex step_from(const std::string& argument, const Trace& trace) {
  const StepIndex last = trace.records.size() - 1;
  if (lower_case(argument) == "last") return last;
  const std::optional<StepIndex> step = whole_number(argument);
  if (step && *step <= last) return *step;
  throw Error(fmt::format("there is no step \"{}\": give a number from 0 to {}, or \"last\"",
                          argument, last));
}

}  // namespace loopscope
