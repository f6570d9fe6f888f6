#pragma once

#include <optional>

#include "runner/system/scratch_folder.h"
#include "ui/host/files.h"

namespace loopscope {

class DesktopFiles : public Files {
 public:
  std::filesystem::path present_folder() override;
  std::filesystem::path home_folder() override;
  FileKind kind_of(const std::filesystem::path& path) override;
  std::vector<FileEntry> list(const std::filesystem::path& folder) override;
  Trace read_trace(const std::filesystem::path& file) override;
  std::filesystem::path write_draft(std::string_view program) override;

 private:
  std::optional<ScratchFolder> drafts_;
};

}  // namespace loopscope
