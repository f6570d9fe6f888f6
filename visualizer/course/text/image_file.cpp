#include "course/text/image_file.h"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "course/text/photo_orientation.h"
#include "trace/error.h"

namespace loopscope {
namespace {

constexpr std::uintmax_t most_image_bytes = 4 << 20;
constexpr int longest_image_side = 4096;

std::string image_bytes(const std::filesystem::path& file) {
  std::error_code missing;
  const std::uintmax_t size = file_size(file, missing);
  if (missing) throw Error("is missing. Put it in the lesson's folder.");
  if (size > most_image_bytes) throw Error("is over 4 MiB. Make it smaller.");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw Error("cannot be read.");
  return bytes;
}

std::string on_white(const stbi_uc* rgba, std::size_t count) {
  std::string pixels(count * Bitmap::channels, '\0');
  char* out = pixels.data();
  for (const stbi_uc* const end = rgba + 4 * count; rgba != end; rgba += 4) {
    for (int channel = 0; channel < Bitmap::channels; ++channel)
      *out++ = static_cast<char>(255 - (255 - rgba[channel]) * rgba[3] / 255);
  }
  return pixels;
}

}  // namespace

ImageFile read_image(const std::filesystem::path& file) {
  ImageFile image{.bytes = image_bytes(file)};
  if (image.bytes.starts_with("\x89PNG")) image.media_type = "image/png";
  if (image.bytes.starts_with("\xff\xd8")) image.media_type = "image/jpeg";
  if (image.media_type.empty()) throw Error("is not a PNG or a JPEG. Save it as one.");

  const auto* const bytes = reinterpret_cast<const stbi_uc*>(image.bytes.data());
  const auto size = static_cast<int>(image.bytes.size());
  auto& [width, height, pixels] = image.bitmap;
  const bool measured = stbi_info_from_memory(bytes, size, &width, &height, nullptr) != 0;
  if (measured && std::max(width, height) > longest_image_side) {
    throw Error(fmt::format("is {}x{}. Make each side at most {} pixels.", width, height,
                            longest_image_side));
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
      measured ? stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4) : nullptr,
      stbi_image_free);
  if (!rgba) throw Error("cannot be decoded. Save it again, as a PNG or a JPEG.");
  pixels = on_white(rgba.get(), static_cast<std::size_t>(width) * height);
  if (image.media_type == "image/jpeg")
    image.bitmap = upright(std::move(image.bitmap), image.bytes);
  return image;
}

}  // namespace loopscope
