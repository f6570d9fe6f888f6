// The commands that need no window. Each throws Error for bad input.
#pragma once

#include "desktop/files/arguments.h"

namespace loopscope {

// Returns the program's exit status.
int record(const ProgramArguments& program, const std::string& output);

void print_steps(const std::string& trace, bool json);
void print_findings(const std::string& trace, bool json);
void print_state(const std::string& trace, const std::string& step);

// With no folder, the bundled lessons. These fail if any lesson has a problem.
int print_lessons(const std::string& folder);
int check_lessons(const std::string& folder);
// Starts a lesson in a folder that is new or empty.
void new_lesson(const std::string& name);

}  // namespace loopscope
