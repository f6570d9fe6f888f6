// Notices that lessons have been saved.
#pragma once

#include "course/playback/lesson_reload.h"

namespace loopscope {

// Its lesson.md, its program, and the other files that it names.
LessonReload::Watch watch_lesson_files(const Lesson& lesson);

// True once for each lesson that is saved, added or removed.
std::function<bool()> watch_course_folder(const std::filesystem::path& folder);

}  // namespace loopscope
