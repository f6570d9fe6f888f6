// A sheet of problems and its key as HTML, made from their Markdown.
#pragma once

#include "course/problems/solution.h"

namespace loopscope {

std::string printed_sheet(const std::string& markdown);

// Each problem gains the picture of its deciding step, which needs a display. Throws Error.
std::string printed_key(const std::string& markdown, const std::vector<Problem>& problems,
                        const std::vector<Trace>& traces, const std::vector<Solution>& solutions);

}  // namespace loopscope
