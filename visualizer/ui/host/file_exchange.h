// Moves files between loopscope and the computer that the user sits at, when that is another.
#pragma once

#include <filesystem>

namespace loopscope {

class FileExchange {
 public:
  virtual ~FileExchange() = default;

  // Lets the user choose files, which then open as if they had been dropped on the window.
  virtual void ask_for_files() = 0;
  virtual void download(const std::filesystem::path& file) = 0;
};

}  // namespace loopscope
