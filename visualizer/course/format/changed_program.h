// A lesson's program as its "Change it" pages leave it. Each builds on those before.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// Takes the change out of the page's prose, if it has one. Throws Mistake.
void read_change(Page& page, const Lesson& lesson);

// Which of the program's files a change is to. Throws Mistake if it is to none.
std::size_t changed_file(const Lesson& lesson, const SourceChange& change);

// One of those files, with the changes of the first `pages` pages. Throws Error.
std::string changed_text(const Lesson& lesson, std::size_t file, std::size_t pages);

}  // namespace loopscope
