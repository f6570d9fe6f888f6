// Proves that an exercise can be failed and can be passed, and marks its kept answers rightly.
#pragma once

#include "course/exercise/verdict.h"

namespace loopscope {

enum class RunUntil : std::uint8_t { first_fault, last_scenario };

// Runs the exercise with a file of this text as the answer.
using AnswerRunner = std::function<Marking(const Exercise&, const std::string& source, RunUntil)>;

// Each problem names its file and line. `sources` is the folder that holds "reactor".
std::vector<std::string> check_exercise(const Exercise& exercise, const AnswerRunner& run,
                                        const std::filesystem::path& sources);

}  // namespace loopscope
