// Compiles and runs programs under the probe.
#pragma once

#include <memory>

#include "model/run/live_run.h"
#include "model/run/run_spec.h"

namespace loopscope {

// The bounds of RunSpec::max_steps.
inline constexpr std::size_t fewest_steps = 2;
inline constexpr std::size_t most_steps = 100'000'000;  // well within largest_trace

// Starts a program for the window. Returns at once; a compile error ends the trace as `not_built`.
// Throws Error if the program cannot be started at all.
std::unique_ptr<LiveRun> start_run(const RunSpec& spec);

enum class Streams : std::uint8_t {
  captured,        // stdin has only what the script sends, and output goes only to the trace
  passed_through,  // the program also has loopscope's own stdout and stderr, and without a
                   // script its stdin
};

// Runs a program to its end at full speed.
Trace record_run(const RunSpec& spec, Streams streams);

// The same, but writes the trace to a file as it grows, and passes loopscope's signals on to the
// program. Returns the trace without its records, and with the program's own ending if that came
// after the recording's. The file is left alone if nothing ran.
Trace record_to_file(const RunSpec& spec, Streams streams, const std::filesystem::path& file);

}  // namespace loopscope
