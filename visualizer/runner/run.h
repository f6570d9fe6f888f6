// Compiles and runs programs under the probe.
#pragma once

#include <memory>

#include "model/live_run.h"
#include "model/run_spec.h"

namespace loopscope {

// Starts a program for the window. Returns at once; a compile error ends the trace as `not_built`.
// Throws Error if the program cannot be started at all.
std::unique_ptr<LiveRun> start_run(const RunSpec& spec);

enum class Streams : std::uint8_t {
  captured,        // stdin has only what the script sends, and output goes only to the trace
  passed_through,  // the program also has loopscope's own stdin, stdout and stderr
};

// Runs a program to its end at full speed.
Trace record_run(const RunSpec& spec, Streams streams);

}  // namespace loopscope
