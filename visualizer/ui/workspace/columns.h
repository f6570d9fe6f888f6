// Which pictures stand beside the source, and how they share out columns.
#pragma once

#include <set>
#include <vector>

#include "ui/panels/slot.h"

namespace loopscope {

using Column = std::vector<Slot>;

// Shares the slots, in order, among as few columns of this height as will hold them.
std::vector<Column> arrange_in_columns(const Column& slots, float height, std::size_t fewest,
                                       std::size_t most);

// The pictures that suit the run, and that it has used so far or has not.
std::set<Panel> pictures_in_use(const Scene& scene);
std::vector<Panel> unused_pictures(const Scene& scene);

}  // namespace loopscope
