// Everything that decides how a program is run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "trace/action.h"

namespace loopscope {

// A file that is built into the classic engine in place of one of its own, as in a lab.
struct Replacement {
  std::string engine_file;     // "reactor/classic/poll.cpp"
  std::filesystem::path file;  // absolute
};

struct RunSpec {
  std::vector<std::filesystem::path> program;  // source files, or one executable
  std::vector<std::string> compiler_flags;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  // NAME=VALUE, added to loopscope's own
  std::optional<Engine> engine;          // none: told from the program
  Clock clock = Clock::real;
  std::size_t max_steps = 10'000'000;
  bool outlasts_recording = false;  // at max_steps the program runs on; only for record_to_file
  bool inherits = false;  // it gets loopscope's descriptors, and its ignored and blocked signals
  std::optional<Micros> time_limit;  // of real time, from the program's start, pauses included

  std::vector<TimedAction> script;
  bool refuse_monotonic_clock = false;
  // The engine's nth allocation fails, counting from 1.
  std::optional<int> failing_allocation;

  std::optional<Replacement> replacement;
  // Limits the memory and files of the compiler and the program, which also cannot fork. The time
  // limit is then on the program's own work: see WorkClock.
  bool confined = false;
  // If set, the only folder that a confined compiler and program can use, besides the system's.
  std::filesystem::path sandbox;

  // For an exercise's checks.
  std::vector<std::string> watched_functions;  // each call is a step
  bool watches_memory = false;                 // so is each malloc and free of the program's own
  Micros longer_sleeps{};                      // added to each of the program's sleeps
};

}  // namespace loopscope
