// Notices that files have been saved, by any editor.
#pragma once

#include <filesystem>
#include <vector>

namespace loopscope {

class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> files = {});

  // True once for each save. Call it often: it is cheap, and it waits until the files exist and
  // look the same twice running, since an editor may save in several moves.
  bool changed();

 private:
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;
    bool exists = false;

    bool operator==(const Stamp&) const = default;
  };

  [[nodiscard]] std::vector<Stamp> look() const;

  std::vector<std::filesystem::path> files_;
  std::vector<Stamp> reported_;
  std::vector<Stamp> seen_;
  std::chrono::steady_clock::time_point seen_since_;
};

}  // namespace loopscope
