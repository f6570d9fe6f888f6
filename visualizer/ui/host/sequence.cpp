#include "ui/host/sequence.h"

#include "course/guidance/way_through.h"
#include "ui/host/exercise_host.h"

namespace loopscope {

std::vector<const Exercise*> exercises_after(Host& host, const Lesson& lesson) {
  std::vector<const Exercise*> found;
  const bool is_bundled = lesson.key == lesson.name;
  if (!is_bundled || !lesson.number() || host.exercise_host() == nullptr) return found;
  for (const Exercise& exercise : host.exercise_host()->exercises().exercises) {
    if (exercise.cover.number() == lesson.number()) found.push_back(&exercise);
  }
  return found;
}

Sequel sequel_of(Host& host, const Exercise& exercise) {
  const std::vector<const Exercise*> alike = exercises_after(host, exercise.cover);
  if (alike.empty()) return {};
  for (const Exercise* other : alike) {
    if (other->cover.name > exercise.cover.name) return {.exercise = other};
  }
  const Lesson* const next =
      lesson_after(exercise.cover.number().value_or(0), host.course(), host.progress());
  return {.lesson = next != nullptr && next->key == next->name ? next : nullptr};
}

std::string title_of(const Sequel& sequel) {
  return sequel.exercise != nullptr ? sequel.exercise->cover.title
                                    : sequel.lesson->numbered_title();
}

}  // namespace loopscope
