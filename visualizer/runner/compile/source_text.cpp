#include "runner/compile/source_text.h"

#include <iconv.h>

#include <fstream>

namespace loopscope {
namespace {

std::string bytes_of_source(const std::filesystem::path& path, std::uintmax_t most) {
  std::error_code error;
  const std::uintmax_t size = file_size(path, error);
  if (error || size > largest_source) return {};
  std::string bytes(std::min(size, most), '\0');
  std::ifstream in(path, std::ios::binary);
  bytes.resize(in.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

// Damaged text stays as it is, so that no part of it passes for the whole.
std::string from_utf16(std::string bytes) {
  std::string text(bytes.size() * 2, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? text : bytes;
}

}  // namespace

bool is_utf16_file(const std::filesystem::path& path) {
  return has_utf16_mark(bytes_of_source(path, 2));
}

std::string source_text(const std::filesystem::path& path) {
  std::string bytes = bytes_of_source(path, largest_source);
  return has_utf16_mark(bytes) ? from_utf16(std::move(bytes)) : bytes;
}

std::filesystem::path canonical_path(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path full = weakly_canonical(absolute(path, error), error);
  return error ? path : full;
}

}  // namespace loopscope
