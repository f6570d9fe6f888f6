// A length of time, as a student types it.
#pragma once

#include <optional>
#include <string_view>

#include "trace/contents.h"

namespace loopscope {

// "340", "340.0 ms", "1,000", "0.34 s", in ordinary or full-width letters. Without a unit it is in
// milliseconds. None if it is not a time.
std::optional<Micros> time_typed(std::string_view text);

}  // namespace loopscope
