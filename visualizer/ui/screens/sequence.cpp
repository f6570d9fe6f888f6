#include "ui/screens/sequence.h"

#include "ui/host/exercise_host.h"
#include "ui/screens/exercise/exercise_activity.h"
#include "ui/screens/lesson/lesson_activity.h"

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
  for (const Lesson& lesson : host.course().lessons) {
    if (lesson.key == lesson.name && lesson.number() > exercise.cover.number())
      return {.lesson = &lesson};
  }
  return {};
}

std::string Sequel::title() const {
  if (exercise != nullptr) return exercise->cover.title;
  return lesson != nullptr ? lesson->numbered_title() : "";
}

std::unique_ptr<Activity> Sequel::open(Host& host) const {
  if (exercise != nullptr) return std::make_unique<ExerciseActivity>(host, *exercise);
  return lesson != nullptr ? std::make_unique<LessonActivity>(host, *lesson) : nullptr;
}

}  // namespace loopscope
