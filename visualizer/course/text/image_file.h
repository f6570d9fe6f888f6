// Reads the PNG and JPEG files that lessons show.
#pragma once

#include <filesystem>
#include <string>

namespace loopscope {

struct Bitmap {
  static constexpr int channels = 3;  // red, green and blue

  int width = 0;
  int height = 0;
  std::string pixels;  // row by row from the top

  [[nodiscard]] std::size_t row_size() const { return static_cast<std::size_t>(width) * channels; }
};

struct ImageFile {
  std::string bytes;
  std::string_view media_type;
  Bitmap bitmap;  // what is transparent in the file is white
};

// Throws Error, whose text follows the image's name: "is missing. ..."
ImageFile read_image(const std::filesystem::path& file);

}  // namespace loopscope
