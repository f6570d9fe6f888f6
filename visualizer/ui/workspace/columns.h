// Which pictures stand beside the source, and how they share out columns.
#pragma once

#include <set>
#include <vector>

#include "ui/panels/panels.h"

namespace loopscope {

// A picture that wants more than this is given a wide column, at the cost of the source's.
inline constexpr float narrow_picture = 500;

// A panel's claim on a column.
struct Slot {
  Panel panel;
  Point wanted;
  float least = 0;  // of its height. With less, it is shut
  float growth = 1;
  bool stays_open = false;
};
using Column = std::vector<Slot>;

Slot slot_for(const Scene& scene, Panel panel);

// Shares the slots, in order, among as few columns of this height as will hold them.
std::vector<Column> arrange_in_columns(const Column& slots, float height, std::size_t fewest,
                                       std::size_t most);

// The pictures that suit the run, and that it has used so far or has not.
std::set<Panel> pictures_in_use(const Scene& scene);
std::vector<Panel> unused_pictures(const Scene& scene);

}  // namespace loopscope
