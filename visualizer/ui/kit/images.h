// Keeps the images that are on the screen: decoded, and as textures of about the size shown.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "course/text/image_file.h"
#include "ui/kit/geometry.h"

namespace loopscope {

using TextureId = std::uint32_t;

// What the renderer does. Both are empty if nothing is painted.
struct TextureMaker {
  std::function<TextureId(const Bitmap&)> make;
  std::function<void(TextureId)> free;
};

class Images {
 public:
  explicit Images(TextureMaker textures = {}) : textures_(std::move(textures)) {}

  // Call between frames. Lets go of what the last one did not ask for.
  void prepare();

  // In pixels. None if the file cannot be shown.
  std::optional<Point> size_of(const std::filesystem::path& file);
  // For a file that has a size, to be drawn this many of the display's pixels wide.
  std::optional<TextureId> texture_of(const std::filesystem::path& file, float width);

 private:
  struct Entry {
    Bitmap bitmap;                      // empty if the file is no image
    std::map<int, TextureId> textures;  // by how often the bitmap was halved
    bool used = false;
  };

  Entry& entry_of(const std::filesystem::path& file);

  TextureMaker textures_;
  // A file that is saved again gets a new entry.
  std::map<std::pair<std::filesystem::path, std::filesystem::file_time_type>, Entry> entries_;
};

}  // namespace loopscope
