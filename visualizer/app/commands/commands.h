// The commands that need no window. Each throws Error for bad input.
#pragma once

#include "app/commands/arguments.h"

namespace loopscope {

// Returns the program's exit status.
int record(const ProgramArguments& program, const std::string& output);

void print_steps(const std::string& trace, bool json);
void print_state(const std::string& trace, const std::string& step);

}  // namespace loopscope
