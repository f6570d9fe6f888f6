// The ways through a course, and where each leads a student next.
#pragma once

#include "course/catalog/library.h"
#include "course/playback/progress.h"

namespace loopscope {

// Null if the student follows the whole course.
const LearningPath* chosen_path(const Course& course, const Progress& progress);

// In the path's order. Without a path, all of them.
std::vector<const Lesson*> lessons_on(const Course& course, const LearningPath* path);

bool has_finished(const Progress& progress, const Lesson& lesson);

// On the student's path: the lesson last opened, or else the next that is not finished. Null if
// all are.
const Lesson* lesson_to_continue(const Course& course, const Progress& progress);

// The one after this number on the student's path or, if it is not there, in the course.
const Lesson* lesson_after(int number, const Course& course, const Progress& progress);

}  // namespace loopscope
