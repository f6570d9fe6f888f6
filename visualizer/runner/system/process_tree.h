// What /proc says of other processes. One that has ended has no children and no files.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace loopscope {

std::vector<int> children_of(int process);
std::vector<int> descendants_of(int process);

// The names, without folders, of its executable, its libraries and other files in its memory.
std::set<std::string> files_mapped_by(int process);

}  // namespace loopscope
