// Where lines of English and Chinese end.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace loopscope {

// The start of a text that fits on one line. It must hold at least one letter.
using Fitting = std::function<std::string_view(std::string_view)>;

// The lines point into `text`, and leave out the spaces at which they were broken. A word that is
// longer than a line is cut.
std::vector<std::string_view> break_into_lines(std::string_view text, const Fitting& fitting);

}  // namespace loopscope
