// How much room a panel asks for.
#pragma once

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

Slot slot_for(const Scene& scene, Panel panel);

}  // namespace loopscope
