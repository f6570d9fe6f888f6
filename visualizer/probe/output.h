// Makes a step of whatever the program prints, at the moment it does. The text itself goes down the
// ordinary pipe; the step only says how far the stream has got.
#pragma once

#include <cstdint>

namespace loopscope::probe {

// As on a terminal.
void buffer_output_by_line();

// Call it after writing to any descriptor.
void after_write(int descriptor, const void* caller);
// What is in the pipe already, such as a child's output, is not to be put down to this call.
void before_write(int descriptor);

// Takes the step for a line that was left unfinished, or for output that came by another way.
void settle_output();

// Whether this is one of the runner's two pipes.
bool is_output_pipe(std::uint64_t inode);

}  // namespace loopscope::probe
