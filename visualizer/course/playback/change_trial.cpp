#include "course/playback/change_trial.h"

#include <utility>

#include "course/playback/route.h"

namespace loopscope {

std::optional<ChangeTrial::Outcome> ChangeTrial::update(Player& player) {
  if (!player.replay().started()) return std::nullopt;
  const Trace& trace = player.trace();
  if (const std::optional<StepIndex> settled = search_.find(trace)) {
    player.stop();
    player.go_to(*settled);
    const Reading actual = read_fact(right_.fact, trace, 0, *settled);
    return Outcome{right_.claim.holds(actual), actual.text};
  }
  if (trace.ending) return Outcome{};
  if (!std::exchange(under_way_, true)) {
    player.go_to(trace.records.size() - 1);
    player.run_until([search = search_](const Replay& replay) mutable {
      return search.find(replay.trace()).has_value();
    });
  }
  return std::nullopt;
}

}  // namespace loopscope
