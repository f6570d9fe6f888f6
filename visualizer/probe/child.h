// A forked child is not traced. It only leaves word, once, if it uses a base of its parent's
// without event_reinit; and it never waits for anybody.
#pragma once

#include "reactor/trace/listener.h"

namespace loopscope::probe {

extern constinit bool in_child;

// In the child. The first is called while the channel is still set.
void begin_as_child();
void note_childs_call(const void* caller);
void follow_child(const Report& report);

// In the parent: takes the step for what a child has left, if it has.
void hear_from_children();

}  // namespace loopscope::probe
