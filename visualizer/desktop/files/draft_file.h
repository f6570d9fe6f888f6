// Where the unsaved text of one file is kept, from one run of loopscope to the next.
#pragma once

#include <filesystem>

#include "runner/system/descriptor.h"
#include "ui/editor/text_file.h"

namespace loopscope {

// Each window that edits the file has a draft of its own, which it holds a lock on.
class DraftFile {
 public:
  struct Contents {
    Draft draft;
    std::string encoding;
  };

  DraftFile(std::filesystem::path folder, const std::filesystem::path& file);

  // One whose window has gone. A draft that is damaged, or from a newer release, is left alone.
  std::optional<Contents> recover();
  // Throws Error.
  void keep(const Contents& contents);
  void discard();

 private:
  [[nodiscard]] std::filesystem::path path_of(int slot) const;
  bool lock(int slot);

  std::filesystem::path folder_;
  std::string file_;
  Descriptor lock_;
  std::optional<int> slot_;
};

}  // namespace loopscope
