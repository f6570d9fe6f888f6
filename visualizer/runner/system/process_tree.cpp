#include "runner/system/process_tree.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

namespace loopscope {

std::vector<int> children_of(int process) {
  std::vector<int> children;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
       thread != end; thread.increment(gone)) {
    std::ifstream list(thread->path() / "children");
    for (int child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

std::vector<int> descendants_of(int process) {
  std::vector<int> found = children_of(process);
  for (std::size_t next = 0; next < found.size(); ++next) {
    const std::vector<int> children = children_of(found[next]);
    found.insert(found.end(), children.begin(), children.end());
  }
  return found;
}

std::set<std::string> files_mapped_by(int process) {
  std::set<std::string> names;
  std::ifstream maps(fmt::format("/proc/{}/maps", process));
  for (std::string line; std::getline(maps, line);) {
    if (const std::size_t slash = line.rfind('/'); slash != std::string::npos)
      names.insert(line.substr(slash + 1));
  }
  return names;
}

}  // namespace loopscope
