// How a step and its observations change the descriptors, the clients and the threads' activity.
#pragma once

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

// Call it for every step, once `state.steps` counts it.
void change_world(const Trace& trace, const Record& record, State& state);

// Whether a thread stops running at this kind of step, or runs again.
bool changes_activity(Step kind);

}  // namespace loopscope
