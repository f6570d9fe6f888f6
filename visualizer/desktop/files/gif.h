// Pictures as an animated GIF that loops. A frame holds only the pixels that have changed.
#pragma once

#include <chrono>
#include <memory>

#include "course/text/image_file.h"

struct GifFileType;

namespace loopscope {

class GifWriter {
 public:
  GifWriter(int width, int height);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter() = default;

  // It must be of the animation's size.
  void add(Bitmap frame, std::chrono::milliseconds stay);
  std::string finish() &&;

 private:
  std::string bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
  Bitmap previous_;
};

// False too for one that has since been edited.
bool is_exported_gif(const std::filesystem::path& file);

}  // namespace loopscope
