// Call stacks. Each distinct stack is described to the runner once, and after that is one number.
#pragma once

#include "trace/listener.h"
#include "trace/probe/channel.h"

namespace loopscope::probe {

FrameId engine_frame(FrameId parent, FrameKind kind, const Site& site);
FrameId program_frame(FrameId parent, FrameKind kind, std::uint64_t address);

// The stack of the program's call at this address, with the functions that led to it.
FrameId program_calls(FrameId parent, std::uint64_t innermost);

FrameId parent_of(FrameId frame);
FrameKind kind_of(FrameId frame);

// The stack of a call to libc that returns to `caller`, with the program's own line on top even if
// it called through a library.
FrameId frame_of_call(const void* caller);

bool is_in_executable(std::uint64_t address);

// Tells the runner where each loaded file lies, so that it can name addresses.
void describe_modules();
// Does so again if this code was loaded since.
void describe_module_of(std::uint64_t address);

}  // namespace loopscope::probe
