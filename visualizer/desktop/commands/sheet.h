#pragma once

#include <string>
#include <vector>

namespace loopscope {

// As typed. A flag that was not given is empty.
struct SheetArguments {
  std::string seed;
  std::string count;
  std::string difficulty;
  std::vector<std::string> kinds;
  std::string engine;
  std::string output;
};

// Writes a sheet, its key and the key's traces. It never replaces a file.
void write_sheet(const SheetArguments& arguments);

}  // namespace loopscope
