#pragma once

#include "course/lines.h"
#include "model/action.h"

namespace loopscope {

// Reads one entry of a lesson's script, such as "at 300 ms" and "signal SIGINT".
TimedAction parse_timed_action(Line when, Line what);

}  // namespace loopscope
