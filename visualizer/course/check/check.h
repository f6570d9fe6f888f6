// Proves that a lesson tells the truth about its program.
#pragma once

#include <functional>

#include "course/format/lesson.h"

namespace loopscope {

// Runs a lesson's program to its end, or opens its saved trace.
using Recorder = std::function<Trace(const Lesson&)>;

// Each problem names its file and line. Quotes of "reactor/..." are looked up under `sources`.
std::vector<std::string> check_lesson(const Lesson& lesson, const Recorder& record,
                                      const std::filesystem::path& sources);

// Every piece of prose in a lesson.
std::vector<const Prose*> prose_of(const Lesson& lesson);

}  // namespace loopscope
