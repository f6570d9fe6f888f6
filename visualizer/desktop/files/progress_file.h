// Keeps progress on disk, where several windows may share it.
#pragma once

#include <filesystem>
#include <utility>

#include "course/playback/progress.h"
#include "desktop/files/user_folders.h"

namespace loopscope {

// Trouble with the file never stops a lesson: it becomes a message, and progress goes on in memory.
class ProgressFile {
 public:
  explicit ProgressFile(const std::filesystem::path& folder = state_folder());

  // Writes what has changed, and takes in what other windows have saved. Free if nothing has
  // changed, so it can be called every frame. References into `progress` do not outlive it.
  void save();

  // Tries again to write what `save` could not. True if nothing is left unsaved.
  bool retry();

  // Something the user should be told, once.
  std::optional<std::string> take_message() { return std::exchange(message_, {}); }

  Progress progress;

 private:
  std::string read_saved();
  void report(std::string message);

  std::filesystem::path file_;
  Progress saved_;
  Progress attempted_;
  std::optional<std::string> message_;
  std::string last_message_;
};

}  // namespace loopscope
