// The program's own part of a call stack, and the loaded files that its addresses lie in.
#pragma once

#include "probe/frame_table.h"

namespace loopscope::probe {

void set_top(FrameId frame);

// The stack of the program's call at this address, with the functions that led to it.
FrameId program_calls(FrameId parent, std::uint64_t innermost);

// The stack of a call to libc that returns to `caller`, with the program's own line on top even if
// it called through a library.
FrameId frame_of_call(const void* caller);

bool is_in_executable(std::uint64_t address);
// Whether it lies in the same file as the address that was given for the engine.
bool is_beside_engine(std::uint64_t address);
void note_engine_module(std::uint64_t address);

// Tells the runner where each loaded file lies, so that it can name addresses.
void describe_modules();
// Does so again if this code was loaded since.
void describe_module_of(std::uint64_t address);

}  // namespace loopscope::probe
