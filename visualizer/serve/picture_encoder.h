// Packs Dear ImGui's latest frame for page/painter.js, leaving out what the page already has.
#pragma once

#include <string>
#include <vector>

#include "ui/render/paint.h"

struct ImDrawCmd;
struct ImDrawList;

namespace loopscope {

// The font atlas and the images that the page lacks, then each draw list. All numbers are zigzag
// LEB128:
//   atlas width and height (0 and 0 for no change), then a byte of alpha for each texel
//   the number of images, and for each its id, width and height (0 and 0 for no change), then
//     three bytes for each pixel
//   the number of lists, and for each its length in bytes (0 for no change) and:
//     counts of commands, vertices and indices
//     each command's clip rectangle (left, top, right, bottom), count of indices and image (0 for
//     the atlas) all x, all y (sixteenths of a pixel), all u, all v (half texels), all colours, all
//     indices, each as the difference from the one before
class PictureEncoder {
 public:
  // Dear ImGui must have a context.
  PictureEncoder();

  // Call after each frame. False if that frame cannot be shown, and another must be drawn.
  bool note_frame(bool atlas_rebuilt);
  // The encoder must outlive the use of these.
  TextureMaker textures();
  // For a page that has nothing yet.
  void start_afresh();

  struct Picture {
    std::string bytes;
    bool changed = false;
  };
  Picture encode(PixelSize pixels, float scale);

 private:
  struct Image {
    Bitmap bitmap;
    bool sent = false;
  };

  [[nodiscard]] std::int32_t image_of(const ImDrawCmd& command) const;
  [[nodiscard]] std::string encode_list(const ImDrawList& list, PixelSize pixels,
                                        float scale) const;

  std::map<TextureId, Image> images_;
  TextureId last_image_ = 1;  // which is the atlas's
  std::vector<std::string> lists_sent_;
  bool atlas_sent_ = false;
};

}  // namespace loopscope
