// The moments that a user can run to, in either direction. See Player::find.
#pragma once

#include <string_view>

#include "model/run/player.h"
#include "trace/call_stack.h"

namespace loopscope {

// It is set up, called or freed, or its flags, deadline or priority change.
Player::Goal event_changes(EventId event);

// This bit of ev_flags is set or cleared. `none` stands for any event.
Player::Goal flag_changes(EventId event, int bit);

// A line of the program is reached when it begins a call that takes steps, or heads a callback. A
// line of the engine stands for the first trace point at or below it.
Player::Goal line_reached(const Trace& trace, SourceLine line);

// The first step of a call of this function, the engine's or the program's, in any letter case.
Player::Goal function_entered(std::string_view name);

// The first step at or after this time.
Player::Goal time_reached(Micros time);

// In any letter case.
Player::Goal sentence_contains(std::string_view words);

}  // namespace loopscope
