#include "desktop/files/png.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <fstream>
#include <memory>

namespace loopscope {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t header_size = 33;  // the signature and IHDR
// An empty chunk and its checksum. The case of its letters tells editors not to copy it.
constexpr std::string_view own_chunk = "\0\0\0\0loOP\x0f\xb5\x19\x84"sv;

// The first release's pictures lack that chunk. They have stb's layout, and a theme's backdrop in
// their corner.
bool is_unmarked_export(const std::filesystem::path& file, std::string_view after_header) {
  if (!after_header.substr(4).starts_with("IDAT\x78\x5e")) return false;
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load(file.c_str(), &width, &height, nullptr, Bitmap::channels), stbi_image_free);
  if (!pixels) return false;
  const std::string corner(pixels.get(), pixels.get() + Bitmap::channels);
  return corner == "\xec\xef\xf4" || corner == "\x11\x15\x1c";
}

}  // namespace

std::string png_bytes(const Bitmap& bitmap) {
  const auto& [width, height, pixels] = bitmap;
  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &png, width, height, Bitmap::channels, pixels.data(), 0) == 0)
    throw std::bad_alloc();
  return png.insert(header_size, own_chunk);
}

bool is_exported_png(const std::filesystem::path& file) {
  std::string head(header_size + own_chunk.size(), '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  return head.starts_with("\x89PNG") &&
         (head.ends_with(own_chunk) || is_unmarked_export(file, head.substr(header_size)));
}

}  // namespace loopscope
