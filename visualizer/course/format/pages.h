#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// Reads what follows the front matter. Pages take their defaults from `lesson`.
std::vector<Page> parse_pages(Lines lines, const Lesson& lesson);

}  // namespace loopscope
