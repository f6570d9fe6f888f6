#include "desktop/files/seal.h"

#include <fmt/format.h>
#include <zlib.h>

#include <fstream>

namespace loopscope {
namespace {

constexpr std::string_view seal_start = "Exported by loopscope ";
constexpr std::string_view html_comment_end = " -->\n";

}  // namespace

std::string seal_of(std::string_view bytes) {
  return fmt::format("{}{:08x}", seal_start,
                     crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

bool is_sealed(const std::filesystem::path& file, std::string_view ending) {
  std::ifstream in(file, std::ios::binary);
  std::string tail(seal_of("").size() + ending.size(), '\0');
  const std::streamoff length = in.seekg(-std::ssize(tail), std::ios::end).tellg();
  if (!in.read(tail.data(), std::ssize(tail)) || !tail.starts_with(seal_start)) return false;
  std::string body(length, '\0');
  return in.seekg(0).read(body.data(), length) && tail == seal_of(body).append(ending);
}

std::string sealed_html(std::string document) {
  document += "<!-- ";
  document += seal_of(document).append(html_comment_end);
  return document;
}

bool is_sealed_html(const std::filesystem::path& file) {
  return is_sealed(file, html_comment_end);
}

}  // namespace loopscope
