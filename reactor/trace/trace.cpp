// Finds out whether anybody is watching. Part of each engine.
#include "trace/trace.h"

#include <loopscope.h>

#include "common/allocation_hook.h"

#ifndef LOOPSCOPE_UNTRACED
namespace loopscope {

const Listener* listener = nullptr;

namespace {

// Runs early, since a program's own constructors may make events.
[[gnu::constructor(101)]] void look_for_listener() {
  if (loopscope_listener)
    listener = loopscope_listener(step_vocabulary);
  mm_should_fail = [] {
    return listener && listener->refuses_allocation &&
           listener->refuses_allocation();
  };
}

}  // namespace
}  // namespace loopscope
#endif

void loopscope_name(struct event* ev, const char* name) {
  if (ev && name) loopscope::trace_name(ev, name);
}
