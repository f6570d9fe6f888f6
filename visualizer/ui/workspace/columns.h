// Which panels stand beside the source, and how they share out columns.
#pragma once

#include <set>
#include <vector>

#include "ui/panels/panels.h"

namespace loopscope {

using Column = std::vector<Panel>;

// Shares the shown panels, in order, among as few columns of this height as will hold them.
std::vector<Column> arrange_in_columns(const std::set<Panel>& shown, float height,
                                       std::size_t fewest, std::size_t most);

// What a run shows when no lesson says.
std::set<Panel> usual_panels(const Scene& scene);

}  // namespace loopscope
