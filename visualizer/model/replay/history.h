// What happened when: the landmarks of a trace, gathered once so that nobody scans for them.
#pragma once

#include <bitset>
#include <vector>

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

struct FlagChange {
  std::uint32_t step;
  std::uint16_t flags;
};

// One call of an event's callback.
struct CallSpan {
  std::uint32_t entered;
  std::uint32_t returned = UINT32_MAX;  // until it has
};

struct EventHistory {
  std::vector<FlagChange> flags;
  std::vector<CallSpan> calls;
};

// Every list is in order of steps.
struct History {
  std::vector<EventHistory> events{1};
  std::vector<std::uint32_t> iterations;
  std::vector<std::uint32_t> callbacks;  // the program's own
  std::vector<std::uint32_t> output;     // output and outside actions

  bool has_connections = false;  // the program has listened, or made a call on a socket or pipe
  std::uint16_t flags_seen = 0;  // every bit that some event has had
  std::bitset<step_names.size()> kinds_seen;

  [[nodiscard]] bool saw(Step kind) const { return kinds_seen[index_of(kind)]; }
  [[nodiscard]] const EventHistory& event(EventId id) const;

  // `after` is the state that the step left.
  void note(StepIndex step, const Record& record, const State& after);

 private:
  // The last of each event's `flags`, or -1. Side by side, they stay in the cache.
  std::vector<std::int32_t> latest_flags_;
};

}  // namespace loopscope
