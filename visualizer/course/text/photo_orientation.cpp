#include "course/text/photo_orientation.h"

#include <algorithm>

namespace loopscope {
namespace {

// Exif's number, from 1 to 8. It is 1 where there is none.
std::size_t orientation_in(std::string_view jpeg) {
  constexpr std::string_view exif_mark("Exif\0\0", 6);
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_size = 12;
  const std::size_t mark = jpeg.find(exif_mark);
  if (mark == std::string_view::npos) return 1;
  const std::string_view tiff = jpeg.substr(mark + exif_mark.size());
  const auto number = [&](std::size_t at, std::size_t size) {
    std::string bytes(tiff.substr(std::min(at, tiff.size()), size));
    if (tiff.starts_with("II")) std::ranges::reverse(bytes);
    std::size_t value = 0;
    for (const unsigned char byte : bytes) value = value << 8 | byte;
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
    const std::size_t at = directory + 2 + entry * entry_size;
    if (number(at, 2) == orientation_tag) return number(at + 8, 2);
  }
  return 1;
}

}  // namespace

Bitmap upright(Bitmap stored, std::string_view jpeg) {
  const std::size_t way = orientation_in(jpeg);
  if (way < 2 || way > 8) return stored;
  const bool sideways = way >= 5;
  const bool columns_reversed = way == 2 || way == 3 || way == 7 || way == 8;
  const bool rows_reversed = way == 3 || way == 4 || way == 6 || way == 7;
  Bitmap turned{sideways ? stored.height : stored.width, sideways ? stored.width : stored.height};
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) {
      std::size_t column = sideways ? y : x;
      std::size_t row = sideways ? x : y;
      if (columns_reversed) column = stored.width - 1 - column;
      if (rows_reversed) row = stored.height - 1 - row;
      turned.pixels.append(stored.pixels, (row * stored.width + column) * Bitmap::channels,
                           Bitmap::channels);
    }
  }
  return turned;
}

}  // namespace loopscope
