// The one rule for a file that a command is told to write: it replaces only an empty file, or an
// earlier output of the same kind. A link stands for its target. A pipe or a device such as
// /dev/null holds nothing to lose.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>

namespace loopscope {

enum class OutputKind : std::uint8_t {
  trace,
  picture,
  animation,
  page,
  perfetto,
  grades,
  gradescope
};

// Throws Error if the rule forbids writing there.
void require_replaceable(const std::filesystem::path& path, OutputKind kind);

// An earlier output stays whole until `commit`. Whatever cannot be done throws Error.
class OutputFile {
 public:
  OutputFile(std::filesystem::path path, OutputKind kind);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] std::ostream& stream() { return stream_; }
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;  // removed unless committed; empty if the file is written in place
  bool replaces_ = false;
  std::ofstream stream_;
};

}  // namespace loopscope
