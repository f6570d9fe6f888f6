#pragma once

#include "runner/system/process.h"

namespace loopscope {

enum class Listen : std::uint8_t { to_output, to_errors_too };

// Runs a tool that answers at once, and gives what it prints. One that stays silent is given up on.
std::string output_of(Command command, Listen listen);

}  // namespace loopscope
