#include "course/guidance/way_through.h"

#include <algorithm>

namespace loopscope {

const LearningPath* chosen_path(const Course& course, const Progress& progress) {
  const auto path = std::ranges::find(course.paths, progress.path, &LearningPath::title);
  return path == course.paths.end() ? nullptr : &*path;
}

std::vector<const Lesson*> lessons_on(const Course& course, const LearningPath* path) {
  std::vector<const Lesson*> lessons;
  if (path == nullptr) {
    for (const Lesson& lesson : course.lessons) lessons.push_back(&lesson);
    return lessons;
  }
  for (const std::string& name : path->lessons) {
    const auto lesson = std::ranges::find(course.lessons, name, &Lesson::name);
    if (lesson != course.lessons.end()) lessons.push_back(&*lesson);
  }
  return lessons;
}

bool has_finished(const Progress& progress, const Lesson& lesson) {
  const auto record = progress.lessons.find(lesson.key);
  return record != progress.lessons.end() && record->second.finished;
}

const Lesson* lesson_to_continue(const Course& course, const Progress& progress) {
  std::vector<const Lesson*> lessons = lessons_on(course, chosen_path(course, progress));
  const auto last = std::ranges::find(lessons, progress.last_lesson, &Lesson::key);
  std::rotate(lessons.begin(), last, lessons.end());
  const auto next = std::ranges::find_if_not(
      lessons, [&](const Lesson* lesson) { return has_finished(progress, *lesson); });
  return next == lessons.end() ? nullptr : *next;
}

const Lesson* lesson_after(int number, const Course& course, const Progress& progress) {
  for (const LearningPath* path : {chosen_path(course, progress), {}}) {
    const std::vector<const Lesson*> lessons = lessons_on(course, path);
    const auto here = std::ranges::find(lessons, number, &Lesson::number);
    if (here != lessons.end()) return here + 1 == lessons.end() ? nullptr : here[1];
  }
  return nullptr;
}

}  // namespace loopscope
