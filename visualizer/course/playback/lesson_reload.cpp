#include "course/playback/lesson_reload.h"

#include <fmt/format.h>

#include <utility>

namespace loopscope {

std::optional<LessonReload::Version> LessonReload::poll() {
  try {
    if (std::optional<Lesson> lesson = saved_()) {
      std::unique_ptr<Player> player = start_(*lesson);
      candidate_ = {std::move(*lesson), std::move(player)};
      route_.emplace(candidate_->lesson);
    }
    if (!candidate_ || !passes_trial()) return std::nullopt;
  } catch (const Error& mistake) {
    candidate_.reset();
    problem_ = mistake.what();
    return std::nullopt;
  }
  problem_.clear();
  candidate_->player->stop();
  return std::exchange(candidate_, std::nullopt);
}

// False while it is too soon to say. Throws Error if it fails.
bool LessonReload::passes_trial() {
  const Lesson& lesson = candidate_->lesson;
  Player& player = *candidate_->player;
  player.update(std::chrono::milliseconds(20));
  if (!player.replay().started()) {
    if (player.trace().ending) throw Error(player.trace().ending->detail);
    return false;
  }
  if (lesson.saved_trace.empty() && lesson.run.clock != Clock::virtual_time) return true;

  route_->follow(player.trace());
  const auto found = [&](const Route::Stop& stop, const Cue& cue) {
    if (stop.missed.empty()) return stop.decided();
    throw Error(located(lesson.file(), cue.line,
                        fmt::format("no step for \"{}\": {}", cue.text, stop.missed)));
  };
  for (std::size_t page = 0; page < lesson.pages.size(); ++page) {
    const std::optional<Prediction>& prediction = lesson.pages[page].prediction;
    if (found(route_->page(page), lesson.pages[page].cue) &&
        (!prediction || found(route_->outcome(page), prediction->settled))) {
      continue;
    }
    player.run_until([](const Replay&) { return false; }, SIZE_MAX);
    return false;
  }
  return true;
}

}  // namespace loopscope
