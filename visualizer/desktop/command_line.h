#pragma once

namespace loopscope {

// Runs the command that the words name, and returns the exit status. Throws Error for bad input.
int run_command_line(int count, char** words);

}  // namespace loopscope
