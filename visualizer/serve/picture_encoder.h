// Packs Dear ImGui's latest frame for page/painter.js, leaving out what the page already has.
#pragma once

#include <string>
#include <vector>

#include "ui/render/paint.h"

namespace loopscope {

// The font atlas, if the page lacks it, and then each draw list. All numbers are zigzag LEB128:
//   atlas width and height (0 and 0 for no change), then a byte of alpha for each texel
//   the number of lists, and for each its length in bytes (0 for no change) and:
//     counts of commands, vertices and indices
//     each command's clip rectangle (left, top, right, bottom) and count of indices
//     all x, all y (sixteenths of a pixel), all u, all v (half texels), all colours, all indices,
//     each as the difference from the one before
class PictureEncoder {
 public:
  // Dear ImGui must have a context.
  PictureEncoder();

  // Call after each frame. False if that frame cannot be shown, and another must be drawn.
  bool note_frame(bool atlas_rebuilt);
  // For a page that has nothing yet.
  void start_afresh();

  struct Picture {
    std::string bytes;
    bool changed = false;
  };
  Picture encode(PixelSize pixels, float scale);

 private:
  std::vector<std::string> lists_sent_;
  bool atlas_sent_ = false;
};

}  // namespace loopscope
