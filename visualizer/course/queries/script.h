#pragma once

#include "course/text/phrase.h"
#include "trace/action.h"

namespace loopscope {

inline constexpr std::int64_t most_sent = 16 << 20;  // bytes, in a message or a whole script

// "TEXT", or "TEXT" 1000 times.
std::string expect_message(Phrase& phrase);

// Reads one entry of a lesson's script, such as "at 300 ms" and "signal SIGINT".
TimedAction parse_timed_action(Line when, Line what);

}  // namespace loopscope
