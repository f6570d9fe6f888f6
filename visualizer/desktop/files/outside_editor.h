// Opens a file in the program that the user's desktop has for it, which may outlive loopscope.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace loopscope {

class OutsideEditor {
 public:
  explicit OutsideEditor(std::filesystem::path file) : file_(std::move(file)) {}

  // Throws Error.
  void open();
  // Once for each opening that has failed since.
  std::optional<std::string> problem();

 private:
  [[nodiscard]] std::string refusal(std::string_view cause) const;

  std::filesystem::path file_;
  std::vector<int> openers_;
};

}  // namespace loopscope
