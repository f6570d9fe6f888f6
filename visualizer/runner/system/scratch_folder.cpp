#include "runner/system/scratch_folder.h"

#include <cstdlib>
#include <fstream>

#include "runner/system/descriptor.h"
#include "trace/error.h"

namespace loopscope {

namespace fs = std::filesystem;

fs::path make_temporary_folder() {
  std::error_code error;
  std::string folder = absolute(fs::temp_directory_path(error) / "loopscope-XXXXXX");
  if (error) throw Error("cannot use the folder for temporary files: " + error.message());
  if (!mkdtemp(folder.data())) fail_to("make a temporary folder");
  return folder;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(const fs::path& name, std::string_view text) const {
  if (!(std::ofstream(path_ / name) << text << std::flush)) fail_to("write a temporary file");
  return path_ / name;
}

}  // namespace loopscope
