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

// A thread's standing with a base's lock changed.
struct LockChange {
  std::uint32_t step;
  LockUse before;
};

// A thread fell asleep, blocked, ran again or ended.
struct ActivityChange {
  std::uint32_t step;
  ThreadId thread;
  ThreadActivity doing;
};

// How a client stands after a step that is about it.
struct ClientChange {
  std::uint32_t step;
  ClientId client;
  ClientPhase phase;
  bool stalled;
  bool awaiting;  // a reply
};

// Every list is in order of steps.
struct History {
  std::vector<EventHistory> events{1};
  std::vector<std::uint32_t> iterations;
  std::vector<std::uint32_t> callbacks;  // the program's own
  std::vector<std::uint32_t> output;     // output and outside actions

  std::vector<LockChange> locks;
  std::vector<ActivityChange> activities;
  std::vector<ClientChange> client_changes;
  std::uint16_t flags_seen = 0;  // every bit that some event has had
  std::bitset<step_names.size()> kinds_seen;

  [[nodiscard]] bool saw(Step kind) const { return kinds_seen[index_of(kind)]; }
  [[nodiscard]] const EventHistory& event(EventId id) const;

  // `after` is the state that the step left.
  void note(StepIndex step, const Record& record, const State& after);

 private:
  std::map<std::pair<BaseId, ThreadId>, LockUse> lock_uses_;
  // The last of each event's `flags`, or -1. Side by side, they stay in the cache.
  std::vector<std::int32_t> latest_flags_;
};

}  // namespace loopscope
