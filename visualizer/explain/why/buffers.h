// Why the callback of a bufferevent, a listener or an evbuffer ran, or has not. The library stands
// between the loop and those callbacks, and has reasons of its own.
#pragma once

#include <optional>

#include "explain/why/why.h"

namespace loopscope {

// As why_it_ran, for a call of the program's that is about such an object or one of its events.
Explanation why_object_called(const Replay& replay, StepIndex call);

// The innermost such call that is in progress and is shown as this event's.
std::optional<StepIndex> object_call_in_progress(const Replay& replay, EventId event);

// What keeps the library from calling the program for one of an object's events.
struct LibraryObstacles {
  std::vector<Reason> chain;
  // The event, or the queue entry, that has yet to run as well. Its own chain comes first.
  EventId awaited = EventId::none;
};
LibraryObstacles library_obstacles(const Replay& replay, EventId event);

}  // namespace loopscope
