#include "course/text/write_if_missing.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>

#include "trace/error.h"

namespace loopscope {

bool write_if_missing(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code shows_below;
  std::filesystem::create_directories(file.parent_path(), shows_below);
  std::FILE* const out = std::fopen(file.c_str(), "wxe");
  if (!out && errno == EEXIST) return false;
  const bool whole = out && std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size();
  if (out && std::fclose(out) == 0 && whole) return true;
  const std::string cause = std::generic_category().message(errno);
  if (out) std::remove(file.c_str());
  throw Error(fmt::format("cannot write {}: {}", file.string(), cause));
}

}  // namespace loopscope
