#include "runner/compile/compiler_output.h"

#include <algorithm>
#include <optional>

namespace loopscope {
namespace {

// "a.c:3:14" and "/usr/bin/ld: a.c:3:(.text+0x9)" give "a.c". With no line number it is no source.
std::string_view file_in(std::string_view place) {
  if (const std::size_t tool = place.find("ld: "); tool != std::string_view::npos)
    place.remove_prefix(tool + 4);
  place = place.substr(0, place.find(":(."));
  const std::size_t numbers = place.find(':', place.find_last_not_of(":0123456789"));
  return numbers == std::string_view::npos ? "" : place.substr(0, numbers);
}

std::optional<Complaint> complaint_in(std::string_view line) {
  if (line.starts_with(' ')) return std::nullopt;
  const bool undeclared = line.ends_with("implicit-function-declaration]");
  for (const std::string_view mark :
       {": error: ", ": fatal error: ", ": warning: ", ": undefined reference to "}) {
    const std::size_t at = line.find(mark);
    if (at == std::string_view::npos) continue;
    if (mark == ": warning: " && !undeclared) return std::nullopt;
    return Complaint{file_in(line.substr(0, at)), line.substr(at + mark.size()),
                     mark == ": undefined reference to "};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Complaint> complaints_in(std::string_view messages) {
  std::vector<Complaint> complaints;
  while (!messages.empty()) {
    const std::string_view line = messages.substr(0, messages.find('\n'));
    if (const auto complaint = complaint_in(line)) complaints.push_back(*complaint);
    messages.remove_prefix(std::min(line.size() + 1, messages.size()));
  }
  return complaints;
}

std::vector<std::filesystem::path> files_in_make_rules(std::string_view rules) {
  std::vector<std::filesystem::path> files;
  std::string word;
  for (; !rules.empty(); rules.remove_prefix(1)) {
    if (rules.starts_with("\\ ") || rules.starts_with("\\#") || rules.starts_with("$$")) {
      rules.remove_prefix(1);
      word += rules.front();
    } else if (rules.front() == ' ' || rules.front() == '\n') {
      if (!word.empty() && word != "\\" && !word.ends_with(':')) files.emplace_back(word);
      word.clear();
    } else {
      word += rules.front();
    }
  }
  return files;
}

}  // namespace loopscope
