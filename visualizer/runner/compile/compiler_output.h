// Reads what GCC, Clang and the linker print.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace loopscope {

struct Complaint {
  std::string_view file;  // empty if the linker does not know it
  std::string_view text;
  bool names_undefined = false;  // it is about a function that is called but not there
};

// The errors, and the calls of undeclared functions. No line that quotes the source is among them.
std::vector<Complaint> complaints_in(std::string_view messages);

// The files that the rules printed for -M depend on.
std::vector<std::filesystem::path> files_in_make_rules(std::string_view rules);

}  // namespace loopscope
