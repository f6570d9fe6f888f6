// Finds out whether anybody is watching. Part of each engine.
#include "trace/trace.h"

#include <event.h>
#include <loopscope.h>

#include "common/allocation_hook.h"

#ifndef LOOPSCOPE_UNTRACED
namespace loopscope {

const Listener* listener = nullptr;

namespace {

// Returns where the callback is. 2.1 keeps it in an inner struct.
template <typename Event>
constexpr std::size_t callback_offset() {
  if constexpr (requires { &Event::ev_evcallback; }) {
    return offsetof(Event, ev_evcallback.evcb_cb_union);
  } else {
    return offsetof(Event, ev_callback);
  }
}

constexpr EventLayout event_layout{sizeof(event),
                                   offsetof(event, ev_base),
                                   callback_offset<event>()};

// Runs early, since a program's own constructors may make events.
[[gnu::constructor(101)]] void look_for_listener() {
  if (loopscope_listener)
    listener = loopscope_listener(step_vocabulary, event_layout);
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
