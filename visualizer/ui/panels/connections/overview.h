// All the rows of the Connections panel in one bar, for when they are many.
#pragma once

#include "ui/panels/connections/rows.h"

namespace loopscope {

// Returns the row that was clicked.
std::optional<std::size_t> draw_overview(Scene& scene, Rect box,
                                         std::span<const ConnectionRow> rows,
                                         std::size_t first_shown);

}  // namespace loopscope
