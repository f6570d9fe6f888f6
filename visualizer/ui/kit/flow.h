// Lays small things out from left to right, starting a new row when one is full.
#pragma once

#include "ui/kit/geometry.h"

namespace loopscope {

class Flow {
 public:
  // Rows are cut from the top of `rest`.
  Flow(Rect& rest, float row_height, float spacing = 6)
      : rest_(rest), row_height_(row_height), spacing_(spacing) {}

  Rect next(float width) {
    width = std::min(width, rest_.width);
    if (width > row_.width) row_ = rest_.cut_top(row_height_, spacing_);
    return row_.cut_left(width, spacing_);
  }

 private:
  Rect& rest_;
  float row_height_;
  float spacing_;
  Rect row_;
};

}  // namespace loopscope
