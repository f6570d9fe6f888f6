// What the words PROGRAM, TRACE, LESSON and N on a command line stand for. Each function throws
// Error.
#pragma once

#include "course/catalog/library.h"
#include "model/run/run_spec.h"
#include "trace/contents.h"

namespace loopscope {

// As typed. A flag that was not given is empty.
struct ProgramArguments {
  std::vector<std::string> files;
  std::vector<std::string> arguments;  // those after --
  std::vector<std::string> compiler_flags;
  std::string engine;
  std::string clock;
  std::string max_steps;
};

Library bundled_library();

// None if the word names no lesson. A file of that name comes first, and so, for a PROGRAM, does an
// installed command: `memcached` is also a lesson's name.
std::optional<Lesson> lesson_from(const std::string& argument);
std::optional<Lesson> lesson_from(const ProgramArguments& program);

// Runs its program to the end, or opens its saved trace.
Trace trace_of(const Lesson& lesson);

// A lesson gives its own settings, which the flags override.
RunSpec run_spec_from(const ProgramArguments& program);

// It has at least one step.
Trace trace_from(const std::string& argument);

// A number, or "last".
StepIndex step_from(const std::string& argument, const Trace& trace);

}  // namespace loopscope
