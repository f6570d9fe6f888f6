// Answers, as a student types them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "trace/contents.h"

namespace loopscope {

// "340", "340.0 ms", "1,000", "0.34 s", in ordinary or full-width letters. Without a unit it is in
// milliseconds. None if it is not a time.
std::optional<Micros> time_typed(std::string_view text);

// "4, 4, -1", "4 4 EAGAIN", "[4; 2 bytes and 0 (EOF)]", in ordinary or full-width letters. EAGAIN
// is -1 and EOF is 0. None if anything else is in it, or no number is.
std::optional<std::vector<int>> numbers_typed(std::string_view text);

}  // namespace loopscope
