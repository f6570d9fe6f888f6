#pragma once

#include "course/format/panel.h"
#include "course/problems/problem.h"

namespace loopscope {

// The pictures that explain a problem's answer, best first.
std::vector<Panel> panels_for(const Problem& problem);

}  // namespace loopscope
