#include "runner/system/installation.h"

namespace loopscope {
namespace {

const std::filesystem::path& prefix() {
  static const auto found =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return found;
}

}  // namespace

std::filesystem::path library_folder() {
  return prefix() / "lib/loopscope";
}

std::filesystem::path include_folder() {
  return prefix() / "include/loopscope";
}

std::filesystem::path data_folder() {
  return prefix() / "share/loopscope";
}

}  // namespace loopscope
