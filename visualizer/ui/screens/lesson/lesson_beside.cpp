#include "ui/screens/lesson/lesson_beside.h"

#include "trace/error.h"

namespace loopscope {

bool LessonBeside::poll(Host& host, const Lesson& lesson, const Page& page) {
  const bool changed = page.beside != name_;
  try {
    if (changed) {
      name_ = page.beside;
      player_.reset();
      if (name_.empty()) return true;
      const Lesson other = load_lesson(lesson.folder.parent_path() / name_);
      title_ = other.numbered_title();
      player_ = host.start(other);
      player_->run_until([](const Replay&) { return false; }, other.run.max_steps);
    }
    if (!player_ || !player_->moving()) return changed;
    const std::size_t before = player_->replay().state().steps;
    player_->update(std::chrono::milliseconds(10));
    return changed || player_->replay().state().steps != before;
  } catch (const Error&) {
    title_ = "The lesson " + name_ + " is not here, so its run cannot be shown";
    player_.reset();
    return true;
  }
}

std::optional<RunBeside> LessonBeside::shown(const Lesson& lesson) const {
  if (name_.empty()) return std::nullopt;
  const bool started = player_ && player_->replay().started();
  return RunBeside{started ? &player_->replay() : nullptr, title_, lesson.numbered_title()};
}

}  // namespace loopscope
