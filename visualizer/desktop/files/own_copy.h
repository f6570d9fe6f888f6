// The student's own copy of a lesson's program, to change and rerun.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// The lesson's run, with its program in a folder under `work`. Files that are missing there are
// copied in; one that exists is never touched. Throws Error if that cannot be done.
RunSpec own_copy_of(const Lesson& lesson, const std::filesystem::path& work);

}  // namespace loopscope
