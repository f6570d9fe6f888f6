#include "model/run/rerun.h"

#include <algorithm>

#include "trace/error.h"

namespace loopscope {

Player::Goal same_place_as(const Replay& replay) {
  const Record& here = replay.moment().record;
  const auto alike = [kind = here.kind, name = replay.moment().name()](const Trace& trace,
                                                                       const Record& record) {
    return record.kind == kind && trace.subject(record).name == name;
  };
  const auto past = std::span(replay.trace().records).first(replay.step() + 1);
  const auto times = std::ranges::count_if(
      past, [&](const Record& record) { return alike(replay.trace(), record); });
  // The end is the end, however many more callbacks it now takes.
  const std::size_t most_callbacks =
      here.kind == Step::program_ended
          ? SIZE_MAX
          : std::ranges::count(past, Step::callback, [](const Record& record) {
              return record.kind;
            }) + 2;
  const StepIndex furthest = 2 * replay.step() + 500;

  return [=, seen = std::ptrdiff_t{0}](const Replay& fresh) mutable {
    if (alike(fresh.trace(), fresh.moment().record) && ++seen == times) return true;
    return fresh.history().callbacks.size() > most_callbacks || fresh.step() >= furthest;
  };
}

Rerun::News Rerun::poll(std::unique_ptr<Player>& player) {
  try {
    if (saved_()) candidate_ = start_();
    if (!candidate_) return News::none;
    candidate_->update({});
  } catch (const Error& error) {
    candidate_.reset();
    problem_ = error.what();
    return News::failed;
  }

  if (!candidate_->replay().started()) {
    if (!candidate_->trace().ending) return News::none;
    problem_ = candidate_->trace().ending->detail;
    candidate_.reset();
    return News::failed;
  }
  candidate_->folding = player->folding;
  candidate_->hidden_events = player->hidden_events;
  if (player->replay().started() && player->replay().step() > 0) {
    candidate_->run_until(same_place_as(player->replay()));
  }
  player = std::move(candidate_);
  problem_.clear();
  return News::replaced;
}

}  // namespace loopscope
