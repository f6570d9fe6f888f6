// The user's files, as the screens need them.
#pragma once

#include <filesystem>
#include <vector>

#include "trace/contents.h"

namespace loopscope {

enum class FileKind : std::uint8_t { folder, source, trace, executable, other, missing };

struct FileEntry {
  std::filesystem::path path;
  FileKind kind = FileKind::other;
};

// Whatever cannot be done throws Error.
class Files {
 public:
  virtual ~Files() = default;

  virtual std::filesystem::path present_folder() = 0;
  virtual std::filesystem::path home_folder() = 0;
  virtual FileKind kind_of(const std::filesystem::path& path) = 0;
  virtual std::vector<FileEntry> list(const std::filesystem::path& folder) = 0;
  virtual Trace read_trace(const std::filesystem::path& file) = 0;

  // The same file each time, which lasts until loopscope ends.
  virtual std::filesystem::path write_draft(std::string_view program) = 0;
};

}  // namespace loopscope
