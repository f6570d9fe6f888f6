// What happens to the descriptors that events watch. A loop that spins makes the same calls as one
// that works hard; only the bytes that move between two waits tell them apart.
#pragma once

#include "probe/channel.h"
#include "reactor/trace/listener.h"

namespace loopscope::probe {

// Call it after each of the engine's steps.
void follow_descriptors(const Report& report, FrameId frame);

// Data came from the descriptor, or went to it.
void note_read(int descriptor);
void note_written(int descriptor);

// Call it just before the descriptor is closed. Returns whether it is known ever to have been open.
bool note_closing(int descriptor, const void* caller);

}  // namespace loopscope::probe
