#include "desktop/files/user_folders.h"

#include <cstdlib>

namespace loopscope {
namespace {

std::filesystem::path user_folder(const char* variable, const char* under_home) {
  const char* const chosen = std::getenv(variable);
  if (chosen && chosen[0] == '/') return std::filesystem::path(chosen) / "loopscope";
  const char* const home = std::getenv("HOME");
  return std::filesystem::path(home ? home : "/") / under_home / "loopscope";
}

}  // namespace

std::filesystem::path state_folder() {
  return user_folder("XDG_STATE_HOME", ".local/state");
}

std::filesystem::path work_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share");
}

}  // namespace loopscope
