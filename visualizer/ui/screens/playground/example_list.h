#pragma once

#include <optional>

#include "model/playground/scenario.h"
#include "ui/kit/canvas.h"

namespace loopscope {

// The examples, below the student's own programs on the shelf, which can be thrown away here.
// Returns the one that was clicked.
std::optional<Scenario> draw_example_list(Canvas& canvas, Rect box, const Scenario& shown,
                                          std::vector<Scenario>& shelf);

}  // namespace loopscope
