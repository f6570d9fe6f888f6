#include "model/replay/history.h"

#include <algorithm>
#include <utility>

#include "model/meanings/meaning.h"

namespace loopscope {

const EventHistory& History::event(EventId id) const {
  return events[index_of(id) < events.size() ? index_of(id) : 0];
}

void History::note(StepIndex step, const Record& record, const State& after) {
  const auto at = static_cast<std::uint32_t>(step);
  if (record.kind == Step::iteration) iterations.push_back(at);
  if (record.kind == Step::callback) callbacks.push_back(at);
  const Topic topic = meaning_of(record.kind).topic;
  if (topic == Topic::output) output.push_back(at);
  kinds_seen[index_of(record.kind)] = true;
  if (!has_connections) {
    const OpenDescriptor& subject = after.world.descriptor(after.world.stepping_descriptor);
    const bool in_use = subject.last_call.function != IoFunction::none ||
                        record.kind == Step::read_blocks || record.kind == Step::accept_blocks;
    has_connections =
        after.world.client_listener >= 0 ||
        (in_use && subject.open && !subject.of_library && subject.kind != DescriptorKind::file &&
         subject.kind != DescriptorKind::device);
  }
  if (record.event() == EventId::none) return;

  const std::size_t which = index_of(record.event());
  if (which >= latest_flags_.size()) {
    events.resize(which + 1);
    latest_flags_.resize(which + 1, -1);
  }
  EventHistory& history = events[which];
  const std::uint16_t flags = after.event(record.event()).ev_flags;
  if (std::exchange(latest_flags_[which], flags) != flags) {
    history.flags.push_back({at, flags});
    flags_seen |= flags;
  }
  if (enters_callback(record.kind)) history.calls.push_back({at});
  if (!leaves_callback(record.kind)) return;
  // An abandoned call takes with it the library's own call just before it, if that is open.
  int left = record.kind == Step::callback_abandoned ? 2 : 1;
  for (auto call = history.calls.rbegin(); call != history.calls.rend() && left > 0; ++call) {
    if (call->returned != UINT32_MAX) continue;
    call->returned = at;
    --left;
  }
}

}  // namespace loopscope
