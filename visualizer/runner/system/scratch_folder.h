#pragma once

#include <filesystem>
#include <string_view>

namespace loopscope {

// The caller removes it. Throws Error.
std::filesystem::path make_temporary_folder();

// A temporary folder that goes when this does.
class ScratchFolder {
 public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Returns the file's path.
  [[nodiscard]] std::filesystem::path write(const std::filesystem::path& name,
                                            std::string_view text) const;

 private:
  std::filesystem::path path_ = make_temporary_folder();
};

}  // namespace loopscope
