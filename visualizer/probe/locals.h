// Events that are local variables. Nothing announces the end of one. But the chain of calls that
// led to the function which owns it can be read at any time, and compared with when it was set up.
#pragma once

#include <cstdint>

#include "probe/channel.h"
#include "reactor/trace/listener.h"

namespace loopscope::probe {

inline constinit EventLayout event_layout{};

template <typename Field>
const Field* field_of(const void* event, std::size_t offset) {
  return reinterpret_cast<const Field*>(static_cast<const char*>(event) + offset);
}

// Call it just before an event is set up.
void watch_if_local(std::uint64_t event);

// Call it when an event's flags have changed.
void note_flags(const Report& report);

// Takes a step for each added local event of this thread whose memory is no longer its own. Only
// those that look changed, or lie below `depth` on the stack, are examined closely.
void check_added_locals(std::uint64_t depth, FrameId frame);

// Call it when a thread's function has returned.
void lose_added_locals();

}  // namespace loopscope::probe
