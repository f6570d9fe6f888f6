// Why a callback ran, or has not: a chain of steps, worked out from the trace alone.
#pragma once

#include <string>
#include <vector>

#include "model/replay/replay.h"
#include "trace/call_stack.h"

namespace loopscope {

// One link of the chain.
struct Reason {
  std::string title;  // "Added", "Due", "Not ready"
  std::string text;
  std::optional<StepIndex> step;   // none: the link that is missing, for it has not happened
  std::optional<SourceLine> line;  // the program's

  struct Other {
    EventId event;
    std::optional<StepIndex> step;  // where its callback began, if it has
  };
  std::vector<Other> others;    // the first few of the events that it names
  std::size_t others_left = 0;  // and how many more there are
};

struct Explanation {
  EventId event = EventId::none;
  std::string question;
  std::vector<Reason> chain;          // earliest first
  std::optional<StepIndex> last_run;  // of an event that is not running now
};

// `call` is a step that enters a callback, no later than the replay's.
Explanation why_it_ran(const Replay& replay, StepIndex call);

// At the replay's step, and using nothing later: why the event's callback is running, if it is, and
// otherwise why it is not.
Explanation explain(const Replay& replay, EventId event);

// The innermost callback in progress on the thread of the replay's step.
EventId running_event(const Replay& replay);

}  // namespace loopscope
