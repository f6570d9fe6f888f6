#include "course/check/links_out.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope {

std::vector<std::string> links_out_of(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const fs::path root = fs::canonical(folder);
  std::vector<std::string> problems;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (!entry.is_symlink()) continue;
    std::error_code leads_nowhere;
    const fs::path target = fs::canonical(entry, leads_nowhere);
    if (leads_nowhere || *target.lexically_relative(root).begin() != "..") continue;
    problems.push_back(
        fmt::format("{} is a link to {}, which is outside its folder. Put a copy in its place.",
                    entry.path().string(), target.string()));
  }
  std::ranges::sort(problems);
  return problems;
}

}  // namespace loopscope
