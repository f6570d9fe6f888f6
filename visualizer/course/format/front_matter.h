#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// Reads the YAML at the top of lesson.md into a lesson whose folder is already set.
void read_front_matter(Lines lines, Lesson& lesson);

}  // namespace loopscope
