#include "ui/kit/images.h"

#include <utility>

#include "trace/error.h"

namespace loopscope {
namespace {

// Each square of `side` pixels becomes one. A renderer that shrinks by more than half skips pixels,
// and thin lines with them.
Bitmap averaged(const Bitmap& whole, int side) {
  Bitmap small{(whole.width + side - 1) / side, (whole.height + side - 1) / side};
  for (int top = 0; top < whole.height; top += side) {
    const int rows = std::min(side, whole.height - top);
    for (int left = 0; left < whole.width; left += side) {
      const int columns = std::min(side, whole.width - left);
      for (int channel = 0; channel < Bitmap::channels; ++channel) {
        std::size_t sum = 0;
        for (std::size_t y = top; std::cmp_less(y, top + rows); ++y) {
          for (std::size_t x = left; std::cmp_less(x, left + columns); ++x) {
            sum += static_cast<unsigned char>(
                whole.pixels[y * whole.row_size() + x * Bitmap::channels + channel]);
          }
        }
        small.pixels += static_cast<char>(sum / rows / columns);
      }
    }
  }
  return small;
}

}  // namespace

void Images::prepare() {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    if (std::exchange(entry->second.used, false)) {
      ++entry;
      continue;
    }
    for (const auto& [halvings, texture] : entry->second.textures) textures_.free(texture);
    entry = entries_.erase(entry);
  }
}

Images::Entry& Images::entry_of(const std::filesystem::path& file) {
  std::error_code missing;
  const auto [place, is_new] = entries_.try_emplace({file, last_write_time(file, missing)});
  Entry& entry = place->second;
  entry.used = true;
  try {
    if (is_new) entry.bitmap = read_image(file).bitmap;
  } catch (const Error&) {
    entry.bitmap = {};  // its description is shown, and `check` names the fault
  }
  return entry;
}

std::optional<Point> Images::size_of(const std::filesystem::path& file) {
  const Bitmap& bitmap = entry_of(file).bitmap;
  if (bitmap.pixels.empty()) return std::nullopt;
  return Point{static_cast<float>(bitmap.width), static_cast<float>(bitmap.height)};
}

std::optional<TextureId> Images::texture_of(const std::filesystem::path& file, float width) {
  Entry& entry = entry_of(file);
  if (!textures_.make || entry.bitmap.pixels.empty()) return std::nullopt;
  int halvings = 0;
  while (static_cast<float>(entry.bitmap.width >> (halvings + 1)) >= std::max(width, 1.0F))
    ++halvings;
  if (!entry.textures.contains(halvings))
    entry.textures[halvings] = textures_.make(averaged(entry.bitmap, 1 << halvings));
  return entry.textures[halvings];
}

}  // namespace loopscope
