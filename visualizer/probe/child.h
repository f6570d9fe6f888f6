// A forked child that is not recorded leaves word if it runs a loop, and if it uses a base of its
// parent's without event_reinit.
#pragma once

#include "reactor/trace/listener.h"

namespace loopscope::probe {

extern constinit bool in_child;

// In the child. At any step, it may become the recorded process.
void begin_as_child();
void note_childs_call(const void* caller);
void follow_child(const Report& report);

// In the parent: takes the step for what a child has left, if it has.
void hear_from_children();

}  // namespace loopscope::probe
