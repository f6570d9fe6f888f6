#pragma once

#include <optional>
#include <string>

namespace loopscope {

// As typed. A flag that was not given is empty.
struct ExportArguments {
  std::string trace;
  std::string output;
  std::string step;
  std::string steps;
  bool key_steps = false;
  std::string select;
  std::string size;
  std::string panel;
  std::string theme;
  std::optional<int> pace;  // words a minute
  bool answers = false;
};

// Throws Error for bad input.
void export_trace(const ExportArguments& arguments);

}  // namespace loopscope
